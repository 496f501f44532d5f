package dev.holdfast.domain.decision;

import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Merge;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a record has moved on from the version that a write's author saw. */
public record Divergence(List<ChangedField> fields, boolean mergeable) {

  /** The author saw no version that the record ever had. */
  public static final Divergence UNRELATED = new Divergence(List.of(), false);

  /** Who last changed a field, and when. */
  public record Author(Operator operator, Instant time) {}

  /** A field that differs between base and current. Null is for no value. */
  public record ChangedField(
      String path,
      @Nullable String base,
      @Nullable String theirs,
      @Nullable String yours,
      @Nullable Author author) {}

  public static Divergence of(
      Kind kind,
      Actor actor,
      Write write,
      Fields base,
      Fields current,
      Map<String, Author> authors) {
    Fields yours =
        write.intent() instanceof Edit.Update update
            ? kind.schema().apply(update.patch(), base)
            : base;
    List<ChangedField> fields = new ArrayList<>();
    for (String path : base.diff(current)) {
      fields.add(
          new ChangedField(
              path, base.get(path), current.get(path), yours.get(path), authors.get(path)));
    }
    boolean mergeable =
        write.intent() instanceof Edit.Update
            && kind.merge(new Merge(base, current, yours), actor, new Budget()).isPresent();
    return new Divergence(fields, mergeable);
  }
}
