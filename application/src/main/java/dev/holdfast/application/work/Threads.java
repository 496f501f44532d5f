package dev.holdfast.application.work;

import dev.holdfast.application.port.CommitObserver;
import java.util.concurrent.ThreadFactory;

/** The threads of the use cases. They have names, and never keep the process alive. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String job) {
    return task -> {
      Thread thread = new Thread(task, "holdfast-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs a step over and over, until the thread is interrupted. */
  public static Thread repeat(String job, Step step) {
    Thread thread =
        named(job)
            .newThread(
                () -> {
                  try {
                    while (!Thread.currentThread().isInterrupted()) {
                      step.run();
                    }
                  } catch (InterruptedException stopped) {
                    Thread.currentThread().interrupt();
                  }
                });
    thread.start();
    return thread;
  }

  /** Reports a job's failure, unless the job failed because it was being stopped. */
  public static void report(CommitObserver observer, String job, Throwable failure) {
    if (!Thread.currentThread().isInterrupted()) {
      observer.failed(job, failure);
    }
  }

  /** Waits for work and does it. It deals with its own failures. */
  public interface Step {
    void run() throws InterruptedException;
  }
}
