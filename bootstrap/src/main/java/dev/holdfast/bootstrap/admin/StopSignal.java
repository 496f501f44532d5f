package dev.holdfast.bootstrap.admin;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;

/** SIGTERM or Ctrl-C. It keeps the JVM alive until this is closed, so that a stop is orderly. */
final class StopSignal implements AutoCloseable {
  /** For the drain and a last checkpoint. Stopping after that is as safe as a crash. */
  private static final int PATIENCE_SECONDS = 60;

  private final CountDownLatch received = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean succeeded;

  StopSignal() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::holdExit, "holdfast-stop"));
  }

  void await() throws InterruptedException {
    received.await();
  }

  void succeeded() {
    succeeded = true;
  }

  private void holdExit() {
    received.countDown();
    if (Uninterruptibles.awaitUninterruptibly(closed, PATIENCE_SECONDS, SECONDS) && succeeded) {
      Runtime.getRuntime().halt(0); // The JVM's own code would be 143, which reads as a failure.
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
