package dev.holdfast.client;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Pauses that double up to a ceiling, with jitter so that callers who collided drift apart. */
record Backoff(Duration first, Duration ceiling) {
  /** For a service that cannot be reached or cannot take the call now. */
  static final Backoff OUTAGE = new Backoff(Duration.ofMillis(150), Duration.ofSeconds(3));

  /** The pause after this many failures in a row. */
  Duration after(int failures) {
    long most =
        (long)
            Math.min(
                (double) ceiling.toNanos(), Math.scalb((double) first.toNanos(), failures - 1));
    return Duration.ofNanos(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
  }

  /** False if the thread was interrupted, which it then still is. */
  static boolean sleep(Duration pause) {
    try {
      TimeUnit.NANOSECONDS.sleep(pause.toNanos());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
