package dev.holdfast.domain.reservation;

import dev.holdfast.domain.record.InvalidValueException;
import java.time.Duration;

/** How long a reservation lasts from its grant or renewal. */
public record Ttl(Duration duration) {
  public static final Duration MAX = Duration.ofHours(1);
  public static final Ttl DEFAULT = new Ttl(Duration.ofMinutes(5));

  public Ttl {
    if (duration.compareTo(Duration.ofSeconds(1)) < 0 || duration.compareTo(MAX) > 0) {
      throw new InvalidValueException("must be from 1 second to 1 hour");
    }
  }

  /** Checks another time that concerns a reservation. */
  public static Duration upTo(Duration limit, Duration time) {
    if (time.compareTo(limit) > 0) {
      throw new InvalidValueException("must be at most " + limit.toMinutes() + " minutes");
    }
    return time;
  }
}
