package dev.holdfast.application.port;

import dev.holdfast.domain.commit.Decision;
import dev.holdfast.domain.commit.Divergence;
import dev.holdfast.domain.commit.JournalEntry;
import dev.holdfast.domain.commit.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Revisions and decisions. Lists are newest first. */
public interface JournalPort {
  Map<Revision.Key, JournalEntry> revisions(Set<Revision.Key> keys);

  Page<JournalEntry> revisions(RecordName name, Page.Request page);

  Page<Decision> decisions(DecisionQuery query, Page.Request page);

  Map<FieldAt, Divergence.Author> authors(Set<FieldAt> fields);

  /** A field as of one revision. */
  record FieldAt(Revision.Key revision, String path) {}

  /** Which decisions to list: from {@code start} on, and before {@code end}. Null is for any. */
  record DecisionQuery(
      @Nullable RecordName name,
      @Nullable String prefix,
      @Nullable Operator operator,
      @Nullable Verdict verdict,
      @Nullable String changedPath,
      @Nullable String requestId,
      @Nullable Instant start,
      @Nullable Instant end) {}
}
