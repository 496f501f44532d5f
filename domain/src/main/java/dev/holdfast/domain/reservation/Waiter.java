package dev.holdfast.domain.reservation;

import dev.holdfast.domain.record.Operator;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/**
 * A place in the queue for a record. It lapses unless its call keeps asking, so the waiters of an
 * instance that died leave by themselves.
 */
public record Waiter(UUID ticket, Operator operator, Instant since, Instant until) {
  /** Long enough to outlast a wait for a row lock between two asks. */
  static final Duration LIFE = Duration.ofSeconds(4);

  /** A place that lasts far longer than any can is from before the clock stepped back. */
  boolean waitsAt(Instant now) {
    return now.isBefore(until) && until.isBefore(now.plus(LIFE.multipliedBy(15)));
  }

  /** Most asks need not write the row. */
  Waiter keptAt(Instant now) {
    return until.isAfter(now.plus(LIFE).minusSeconds(1))
        ? this
        : new Waiter(ticket, operator, since, now.plus(LIFE));
  }
}
