package dev.holdfast.application.pessimistic;

import dev.holdfast.domain.record.Text;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Ttl;
import java.time.Duration;

/**
 * The terms on which an operator wants a record.
 *
 * @param seen the version that a resumed edit is based on, or none
 * @param patience how long to queue
 */
public record Terms(Ttl ttl, String purpose, Version seen, boolean takeOver, Duration patience) {
  public Terms {
    checkPurpose(purpose);
    checkPatience(patience);
  }

  public static String checkPurpose(String purpose) {
    return Text.upTo(256, purpose);
  }

  public static Duration checkPatience(Duration patience) {
    return Ttl.upTo(Duration.ofMinutes(10), patience);
  }
}
