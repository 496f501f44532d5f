package dev.holdfast.adapters.grpc;

import com.google.protobuf.Message;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;

/** The replies of a streaming call. Any thread may end it, and nothing is sent after that. */
final class ReplyStream<M extends Message> {
  private final Exchanges exchanges;
  private final ServerCallStreamObserver<M> stream;
  private boolean ended;

  ReplyStream(Exchanges exchanges, StreamObserver<M> reply) {
    this.exchanges = exchanges;
    stream = (ServerCallStreamObserver<M>) reply;
    // With a handler set, a message sent after a hang-up is dropped instead of throwing.
    stream.setOnCancelHandler(() -> {});
  }

  /** Call it before the service's method returns. */
  void whenReadyAgain(Runnable action) {
    stream.setOnReadyHandler(action);
  }

  synchronized boolean isReady() {
    return !ended && stream.isReady();
  }

  synchronized void send(M message) {
    if (!ended) {
      stream.onNext(message);
    }
  }

  synchronized void complete() {
    if (!ended) {
      ended = true;
      stream.onCompleted();
    }
  }

  synchronized void fail(Throwable failure) {
    if (!ended) {
      ended = true;
      stream.onError(exchanges.translate(failure, true).toGrpc());
    }
  }
}
