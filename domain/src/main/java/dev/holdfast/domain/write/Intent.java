package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a write asks for. */
public sealed interface Intent permits Edit, Reserving {
  Action action();

  /** Whether no caller asked for it, so that its refusal is not worth a decision. */
  default boolean isHousekeeping() {
    return false;
  }

  /** The version that the author saw, if the request names one. */
  default Version seen() {
    return Version.NONE;
  }

  /** The reservation token that comes with it. */
  default @Nullable ReservationToken token() {
    return null;
  }

  /**
   * Spells out what else makes this the same request as another. Fingerprints of these words are
   * stored for good, so the words never change.
   */
  default void describe(Consumer<String> words) {}
}
