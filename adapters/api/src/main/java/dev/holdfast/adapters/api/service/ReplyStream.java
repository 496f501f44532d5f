package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import dev.holdfast.adapters.api.transport.GrpcServer;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.concurrent.FairShare;
import dev.holdfast.domain.record.Operator;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;

/**
 * The replies of a streaming call. A message counts against its caller's share until the transport
 * has sent it. Any thread may end the stream, and nothing is sent after that.
 */
final class ReplyStream<M extends Message> {
  /** Enough for every watch of one caller to leave a small message unread. */
  static final int MAX_UNSENT_BYTES = 24 << 20;

  /** Past either amount of unsent bytes, messages are kept small, so that all streams have room. */
  private static final int TIGHT_FOR_ONE = 4 << 20;

  private static final int TIGHT_FOR_ALL = 16 << 20;
  private static final int SMALL_BYTES = 16 << 10;

  /** A message this short is not counted, and nor is so much of what the transport still has. */
  private static final int FREE_BYTES = 2048;

  private final Failures failures;
  private final FairShare unsent;
  private final Operator caller;
  private final FairShare.Portion lastMessage;
  private final ServerCallStreamObserver<M> stream;
  private int refusedBytes;
  private boolean awaited;
  private boolean ended;

  ReplyStream(Failures failures, FairShare unsent, Call call, StreamObserver<M> reply) {
    this.failures = failures;
    this.unsent = unsent;
    caller = call.caller();
    lastMessage = unsent.portionFor(caller);
    stream = (ServerCallStreamObserver<M>) reply;
    stream.setOnReadyThreshold(FREE_BYTES);
    // With a handler set, a message sent after a hang-up is dropped instead of throwing.
    stream.setOnCancelHandler(() -> {});
    // A stream that has ended keeps its last message until the caller reads it or hangs up.
    call.whenGone(this::closed);
  }

  /** Runs an action when a stream that was found full has drained. Call it at the call's start. */
  void whenReadyAgain(Runnable action) {
    stream.setOnReadyHandler(
        () -> {
          if (wasAwaited()) {
            action.run();
          }
        });
  }

  private synchronized boolean wasAwaited() {
    boolean was = awaited;
    awaited = false;
    return was;
  }

  synchronized boolean isReady() {
    awaited = ended || !stream.isReady();
    if (awaited) {
      return false;
    }
    lastMessage.giveBack();
    return refusedBytes == 0 || unsent.hasRoom(caller, refusedBytes);
  }

  /** The size that a message should keep to, if it can be split. */
  int preferredBytes() {
    boolean tight = unsent.heldBy(caller) > TIGHT_FOR_ONE || unsent.used() > TIGHT_FOR_ALL;
    return tight ? SMALL_BYTES : GrpcServer.MAX_MESSAGE_BYTES;
  }

  /** Returns false if there is no room for the message. The stream is ready again once there is. */
  synchronized boolean trySend(M message) {
    if (ended) {
      return true;
    }
    int bytes = message.getSerializedSize();
    if (bytes > FREE_BYTES && !lastMessage.tryTake(bytes)) {
      refusedBytes = bytes;
      return false;
    }
    refusedBytes = 0;
    stream.onNext(message);
    return true;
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
      stream.onError(failures.translate(failure).toGrpc());
    }
  }

  private synchronized void closed() {
    ended = true;
    lastMessage.giveBack();
  }
}
