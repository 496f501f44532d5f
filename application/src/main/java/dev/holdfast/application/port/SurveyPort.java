package dev.holdfast.application.port;

import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Questions about all of a kind's records, which a new declaration raises. They may take long. */
public interface SurveyPort {
  /** The names that have this pattern, of deleted records too. */
  Page<RecordName> names(String pattern, Page.Request page);

  /** Two undeleted records that have the same values in a unique index, or none. */
  List<RecordName> duplicate(Index unique);

  /** An undeleted record whose reference names no undeleted record of its target. */
  Optional<RecordName> dangling(Index reference);

  /**
   * Hands over each undeleted record of the kind, just after those that count towards its totals.
   */
  void scan(Kind kind, BiConsumer<Total, Revision> counted, Consumer<Revision> record);

  /** Why these kinds cannot have their SQL views, if they cannot. */
  List<InvalidDeclarationException.Problem> obstaclesToViews(List<Kind> kinds);
}
