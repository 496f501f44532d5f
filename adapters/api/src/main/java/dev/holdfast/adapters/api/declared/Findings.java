package dev.holdfast.adapters.api.declared;

import dev.holdfast.adapters.api.error.Clip;
import dev.holdfast.domain.kind.Violation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The first constraint that each part of one record breaks. A part is mostly a top-level field. */
final class Findings {
  private final Map<String, Violation> byPart = new HashMap<>();
  private @Nullable Violation failure;

  void add(String part, Supplier<String> path, String problem) {
    byPart.computeIfAbsent(
        part, first -> Violation.ofField(Clip.to(300, path.get()), Clip.to(300, problem)));
  }

  /** The record could not be checked to its end, so no part of it counts as valid. */
  void fail(String cause) {
    failure = Violation.ofRule("EXPRESSION_FAILED", "buf.validate failed: " + cause);
  }

  Optional<Violation> in(String part) {
    return Optional.ofNullable(byPart.getOrDefault(part, failure));
  }
}
