package dev.holdfast.benchmarks.survey;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.function.IntFunction;

/** Times blocking calls, one after another, in nanoseconds. */
final class Stopwatch {
  // A median of fewer would be one call's luck.
  private static final int FEWEST_CALLS = 6;

  /** Work that is timed once. */
  interface Task {
    void run() throws IOException;
  }

  private Stopwatch() {}

  static double once(Task task) throws IOException {
    long begin = System.nanoTime();
    task.run();
    return (double) (System.nanoTime() - begin);
  }

  /**
   * The median of the later half of the calls that fit in the time; the earlier half warms up.
   *
   * @param prepare makes the nth call ready, which is not timed
   */
  static double median(Duration time, IntFunction<Runnable> prepare) {
    var nanos = new ArrayList<Long>();
    long start = System.nanoTime();
    while (nanos.size() < FEWEST_CALLS || System.nanoTime() - start < time.toNanos()) {
      Runnable call = prepare.apply(nanos.size());
      long begin = System.nanoTime();
      call.run();
      nanos.add(System.nanoTime() - begin);
    }
    return Quantiles.median().compute(nanos.subList(nanos.size() / 2, nanos.size()));
  }
}
