package dev.holdfast.client;

import io.grpc.Context;

/** Makes calls, such as a release, that must go out even after an interrupt or a cancellation. */
final class Cleanup {
  /** Bounds the retries of a thread that is interrupted again and again. */
  private static final int MAX_INTERRUPTS = 10;

  private Cleanup() {}

  /** Whether the thread is interrupted, or the gRPC call that it serves is cancelled. */
  static boolean callerGaveUp() {
    return Thread.currentThread().isInterrupted() || Context.current().isCancelled();
  }

  /**
   * Makes the calls, from the start again if an interrupt cuts them short, and says whether they
   * succeeded. An interrupted thread is still interrupted afterwards.
   */
  static boolean run(Runnable calls) {
    boolean interrupted = Thread.interrupted();
    try {
      for (int i = 0; i <= MAX_INTERRUPTS; i++) {
        try {
          Context.current().fork().run(calls);
          return true;
        } catch (HoldfastException e) {
          if (!Thread.interrupted()) {
            break;
          }
          interrupted = true;
        }
      }
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
