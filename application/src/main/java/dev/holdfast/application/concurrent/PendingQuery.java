package dev.holdfast.application.concurrent;

import dev.holdfast.application.access.Call;
import java.util.concurrent.CompletableFuture;

/** A caller's question, and the answer that it waits for. */
final class PendingQuery<Q, A> {
  final Q question;
  final CompletableFuture<A> answer = new CompletableFuture<>();
  private final Call call;

  PendingQuery(Q question, Call call) {
    this.question = question;
    this.call = call;
  }

  /** Work whose caller has gone is dropped before it starts. */
  boolean dropIfGone() {
    return call.isGone() && answer.cancel(false);
  }
}
