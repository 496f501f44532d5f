package dev.holdfast.bootstrap.faults;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** The bound on every wait in the suite. Only a hang reaches it, however busy the machine. */
final class WaitLimit {
  static final Duration LIMIT = Duration.ofMinutes(2);

  private WaitLimit() {}

  static ConditionFactory waitFor(String what) {
    return await(what)
        .atMost(LIMIT)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .dontCatchUncaughtExceptions();
  }
}
