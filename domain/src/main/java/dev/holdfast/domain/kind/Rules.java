package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Fields;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a kind demands of each save, beyond the form of its values. */
public interface Rules {
  Rules NONE = (before, after) -> Optional.empty();

  /** The first rule broken by saving {@code after}; {@code before} is null for a new record. */
  Optional<Violation> check(@Nullable Fields before, Fields after);
}
