package dev.holdfast.benchmarks.load;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.netty.shaded.io.netty.channel.EventLoop;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollIoHandler;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Keeps callers busy with one operation and times each call. The first failure ends the run. */
public final class LoadGenerator {
  /**
   * The one thread that does the generator's I/O, timing and bookkeeping. It shares the cores with
   * the servers, so it takes no lock and hands nothing to another thread.
   */
  static final EventLoop THREAD =
      new MultiThreadIoEventLoopGroup(
              1, new DefaultThreadFactory("generator", true), EpollIoHandler.newFactory())
          .next();

  private static final int STALL_SECONDS = 60;

  /** The latencies, in nanoseconds, of the operations that were completed in this much time. */
  public record Run(Histogram latencies, Duration elapsed) {
    public double perSecond() {
      return latencies.getTotalCount() * 1e9 / elapsed.toNanos();
    }
  }

  private final Operation operation;
  private final int callers;
  private final long count;
  private final double intervalNanos;
  private final long durationNanos;
  private final Queue<Integer> idle = new ArrayDeque<>();
  private final Histogram latencies = new Histogram(3);
  private final CompletableFuture<Run> result = new CompletableFuture<>();
  private final long begin = System.nanoTime();
  private long started;
  private boolean timerSet;

  private LoadGenerator(
      Operation operation, int callers, long count, double intervalNanos, long durationNanos) {
    this.operation = operation;
    this.callers = callers;
    this.count = count;
    this.intervalNanos = intervalNanos;
    this.durationNanos = durationNanos;
    IntStream.range(0, callers).forEach(idle::add);
  }

  /** Each caller starts its next operation when the last is answered. */
  public static Run closedLoop(Operation operation, int callers, Duration duration) {
    return new LoadGenerator(operation, callers, Long.MAX_VALUE, 0, duration.toNanos()).run();
  }

  /**
   * Operations fall due at a fixed rate, whatever the answers do. Latency counts from the time due,
   * so an operation that finds every caller stuck in a stall is charged for that wait.
   */
  public static Run openLoop(
      Operation operation, int callers, double perSecond, Duration duration) {
    double interval = 1e9 / perSecond;
    return new LoadGenerator(operation, callers, Long.MAX_VALUE, interval, duration.toNanos())
        .run();
  }

  /** Runs the steps numbered from 0 to {@code count - 1}, each once. */
  static void forEach(int count, int callers, IntFunction<CompletableFuture<?>> step) {
    var steps = IntStream.range(0, count).iterator();
    new LoadGenerator(caller -> step.apply(steps.nextInt()), callers, count, 0, Long.MAX_VALUE)
        .run();
  }

  private Run run() {
    THREAD.execute(this::startWhatIsDue);
    watchForStall(-1);
    return result.join();
  }

  private void startWhatIsDue() {
    while (!result.isDone()) {
      long now = System.nanoTime() - begin;
      long due = intervalNanos == 0 ? now : (long) (started * intervalNanos);
      if (started == count || due >= durationNanos) {
        if (idle.size() == callers) {
          result.complete(new Run(latencies, Duration.ofNanos(now)));
        }
        return;
      }
      if (due > now) {
        wakeIn(due - now);
        return;
      }
      Integer caller = idle.poll();
      if (caller == null) {
        return;
      }
      started++;
      var unused = operation.start(caller).whenComplete((r, e) -> finished(caller, due, e));
    }
  }

  private void finished(int caller, long due, @Nullable Throwable failure) {
    if (failure != null) {
      result.completeExceptionally(failure);
      return;
    }
    latencies.recordValue(System.nanoTime() - begin - due);
    idle.add(caller);
    startWhatIsDue();
  }

  private void wakeIn(long nanos) {
    if (!timerSet) {
      timerSet = true;
      Runnable wake =
          () -> {
            timerSet = false;
            startWhatIsDue();
          };
      var unused = THREAD.schedule(wake, nanos, NANOSECONDS);
    }
  }

  // A deadline on each call would cost a timer for each call.
  private void watchForStall(long answeredBefore) {
    Runnable look =
        () -> {
          long answered = latencies.getTotalCount();
          if (answered == answeredBefore) {
            result.completeExceptionally(
                new IllegalStateException("No answer for " + STALL_SECONDS + " seconds."));
          } else if (!result.isDone()) {
            watchForStall(answered);
          }
        };
    var unused = THREAD.schedule(look, STALL_SECONDS, SECONDS);
  }
}
