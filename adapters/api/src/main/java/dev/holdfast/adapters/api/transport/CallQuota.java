package dev.holdfast.adapters.api.transport;

import static java.util.Objects.requireNonNull;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.error.ErrorReason;
import dev.holdfast.application.concurrent.FairShare;
import dev.holdfast.application.concurrent.FairShare.Portion;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one call holds of the server's capacity. It is a stream tracer because only those hear of a
 * message's bytes as they arrive: a thousand half-sent messages fill memory as well as whole ones.
 */
final class CallQuota extends ServerStreamTracer {
  private static final Context.Key<CallQuota> KEY = Context.key("holdfast-ticket");

  /** So much comes with a call's place, so that bulk work cannot starve ordinary calls. */
  private static final int FREE_BYTES = 2048;

  private static final Portion NOTHING = new FairShare(0).portionFor("");

  /** Who has to act next. */
  private enum Stage {
    RECEIVING,
    SERVING,
    REPLYING
  }

  private final Consumer<CallQuota> forget;
  private Context.@Nullable CancellableContext context;
  private @Nullable ServerCall<?, ?> call;
  private @Nullable Object holder;
  private Portion place = NOTHING;
  private Portion request = NOTHING;
  private Portion reply = NOTHING;
  private Stage stage = Stage.RECEIVING;
  private int ticksInStage;
  private long size;
  private long received;
  private long inflated;
  private volatile boolean sent;
  private volatile boolean closed;

  CallQuota(Consumer<CallQuota> forget) {
    this.forget = forget;
  }

  static CallQuota current() {
    return requireNonNull(KEY.get());
  }

  @Override
  public synchronized Context filterContext(Context parent) {
    context = parent.withValue(KEY, this).withCancellation();
    return context;
  }

  /** Until the call is admitted, its request draws on this portion. */
  synchronized void open(ServerCall<?, ?> call, Portion request) {
    this.call = call;
    this.request = request;
  }

  synchronized boolean awaitsAdmission() {
    return holder == null && !closed;
  }

  synchronized boolean admit(Object holder, FairShare places, FairShare requests) {
    if (closed) {
      return false; // The call ended while its token was being checked.
    }
    this.holder = holder;
    place = places.portionFor(holder);
    request.giveBack();
    request = requests.portionFor(holder);
    if (!place.tryTake(1) || !request.tryTake(pastFree(size))) {
      refuse(ApiError.overloaded());
    }
    return !closed;
  }

  @Override
  public synchronized void inboundWireSize(long bytes) {
    received += bytes;
    charge(bytes);
  }

  @Override
  public synchronized void inboundUncompressedSize(long bytes) {
    long before = Math.max(received, inflated);
    inflated += bytes;
    charge(Math.max(0, inflated - before));
  }

  /** Counts more of the request, and refuses the call if that does not fit. */
  synchronized void charge(long bytes) {
    // Once the service has the request it may save it, and OVERLOADED says that nothing was done.
    if (stage == Stage.RECEIVING && !closed) {
      size += bytes;
      if (!request.tryTake(pastFree(size) - pastFree(size - bytes))) {
        refuse(ApiError.overloaded());
      }
    }
  }

  /** Says whether the service may have the request. */
  synchronized boolean handOver() {
    stage = Stage.SERVING;
    return !closed;
  }

  synchronized void dropRequest() {
    request.giveBack();
  }

  /** Counts a call's one reply in place of its request, and says whether it may be sent. */
  synchronized boolean makeRoom(FairShare replies, long bytes) {
    if (closed) {
      return true; // The caller has gone, and the transport drops it.
    }
    dropRequest();
    stage = Stage.REPLYING;
    ticksInStage = 0;
    reply = replies.portionFor(requireNonNull(holder));
    return reply.tryTake(pastFree(bytes));
  }

  @Override
  public void outboundMessage(int number) {
    sent = true;
  }

  /** Ends the call if its caller has left it unsent or unread for more than so many ticks. */
  void tick(int most) {
    Context.CancellableContext unread = null;
    synchronized (this) {
      if (stage == Stage.SERVING || ++ticksInStage <= most) {
        return;
      }
      if (stage == Stage.REPLYING) {
        unread = context;
      } else if (call != null && call.getMethodDescriptor().getType().clientSendsOneMessage()) {
        refuse(
            ErrorReason.REQUEST_INCOMPLETE.error(
                "The request took more than a minute to arrive. Nothing was done; send it again."));
      }
    }
    if (unread != null) {
      // A status would wait behind the reply. On a timeout, gRPC resets the stream instead.
      unread.cancel(new TimeoutException("The caller did not read its reply."));
    }
  }

  synchronized void refuse(ApiError error) {
    StatusRuntimeException refusal = error.toGrpc();
    close(refusal.getStatus(), requireNonNull(refusal.getTrailers()));
    if (!sent) {
      release();
    }
  }

  /** The service, the token's check and the limits may each end the call. The first one does. */
  synchronized void close(Status status, Metadata trailers) {
    if (call != null && !closed) {
      call.close(status, trailers);
      closed = true;
    }
  }

  boolean isClosed() {
    return closed;
  }

  /** Comes once the caller has taken all that was sent, or has gone. */
  @Override
  public synchronized void streamClosed(Status status) {
    closed = true;
    release();
    forget.accept(this);
  }

  private void release() {
    place.giveBack();
    request.giveBack();
    reply.giveBack();
  }

  private static long pastFree(long bytes) {
    return Math.max(0, bytes - FREE_BYTES);
  }
}
