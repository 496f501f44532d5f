package dev.holdfast.application.concurrent;

import dev.holdfast.application.port.CommitObserver;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;

/** The threads of the use cases. They have names, and never keep the process alive. */
public final class Threads {
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

  private Threads() {}

  public static ThreadFactory named(String job) {
    return task -> {
      Thread thread = new Thread(task, "holdfast-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs a step over and over, whatever goes wrong, until the thread is interrupted. */
  public static Thread repeat(String job, CommitObserver observer, Task task) {
    Thread thread = named(job).newThread(() -> loop(job, observer, task));
    thread.start();
    return thread;
  }

  private static void loop(String job, CommitObserver observer, Task task) {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        try {
          task.run();
        } catch (ExecutionException | RuntimeException | Error failure) {
          report(observer, job, failure);
          Thread.sleep(PAUSE_AFTER_FAILURE.toMillis());
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /** Reports a job's failure, unless the job failed because it was being stopped. */
  public static void report(CommitObserver observer, String job, Throwable failure) {
    if (!Thread.currentThread().isInterrupted()) {
      observer.failed(job, failure);
    }
  }

  /** Waits for work and does it. It answers its own callers, also when it fails. */
  public interface Task {
    void run() throws InterruptedException, ExecutionException;
  }
}
