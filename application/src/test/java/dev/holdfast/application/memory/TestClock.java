package dev.holdfast.application.memory;

import java.time.Duration;
import java.time.Instant;

/** The store's clock. It stands still until the test moves it. */
public final class TestClock {
  private Instant now = Instant.parse("2030-01-01T09:00:00Z");

  public synchronized Instant now() {
    return now;
  }

  /** A negative time steps it back. */
  public synchronized void advance(Duration time) {
    now = now.plus(time);
  }
}
