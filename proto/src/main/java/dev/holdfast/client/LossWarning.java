package dev.holdfast.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.rpc.Code;
import io.grpc.Deadline;
import java.util.concurrent.CompletableFuture;

/**
 * Tells a holder when its reservation can no longer be relied on: the service has refused to renew
 * it, or its expiry has passed with no word from the service.
 */
final class LossWarning {
  private final String name;
  private CompletableFuture<HoldfastException> warning = new CompletableFuture<>();
  private CompletableFuture<Boolean> alarm = new CompletableFuture<>();
  private boolean warned;
  private boolean ended;

  LossWarning(String name) {
    this.name = name;
  }

  synchronized CompletableFuture<HoldfastException> future() {
    return warning.copy();
  }

  /** The service has said that the reservation lasts at least this long. */
  synchronized void confirmed(Deadline expiry) {
    if (ended) {
      return;
    }
    rearm();
    alarm.cancel(false);
    // Not on the timer of the renewals: when the network is cut, a token supplier may hang there.
    alarm = new CompletableFuture<>();
    var unused =
        alarm
            .completeOnTimeout(true, expiry.timeRemaining(NANOSECONDS), NANOSECONDS)
            .thenRun(this::ring);
  }

  synchronized void refused(HoldfastException why) {
    // After the end, a refusal only means that our release arrived before a last renewal.
    if (!ended) {
      end();
      warn(why);
    }
  }

  synchronized void end() {
    ended = true;
    alarm.cancel(false);
  }

  private synchronized void ring() {
    // A confirmation may have set a new alarm while this one was ringing.
    if (!ended && alarm.isDone()) {
      String sentence =
          "The reservation of %s could not be renewed in time, so somebody else may take the record."
              .formatted(name);
      warn(
          HoldfastException.of(
              HoldfastException.status(
                  Code.FAILED_PRECONDITION, Reason.RESERVATION_EXPIRED, sentence)));
    }
  }

  /** On another thread, so that a slow listener holds up no renewal. */
  private void warn(HoldfastException why) {
    rearm();
    warned = true;
    var unused = warning.completeAsync(() -> why);
  }

  /** A future completes only once, so the next warning needs a new one. */
  private void rearm() {
    if (warned) {
      warning = new CompletableFuture<>();
      warned = false;
    }
  }
}
