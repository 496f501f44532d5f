package dev.holdfast.adapters.server;

import static java.util.Objects.requireNonNull;

import dev.holdfast.adapters.grpc.ApiError;
import io.grpc.Context;
import io.grpc.ServerCall;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * What one call holds of the server's capacity. It is a stream tracer because only those hear of a
 * message's bytes as they arrive: a thousand half-sent messages fill memory as well as whole ones.
 */
final class Ticket extends ServerStreamTracer {
  private static final Context.Key<Ticket> KEY = Context.key("holdfast-ticket");

  /** So much comes with a call's place, so that bulk work cannot starve ordinary calls. */
  private static final int FREE_BYTES = 2048;

  private record Place(ServerCall<?, ?> call, Capacity calls, Capacity bytes) {}

  private @Nullable Place place;
  private long size;
  private long received;
  private long inflated;
  private long madeRoomFor;
  private boolean handedOver;
  private boolean released;
  private volatile boolean refused;

  static Ticket current() {
    return requireNonNull(KEY.get());
  }

  @Override
  public Context filterContext(Context context) {
    return context.withValue(KEY, this);
  }

  synchronized boolean admit(ServerCall<?, ?> call, Capacity calls, Capacity bytes) {
    if (released) {
      return false; // The caller left while its token was being checked.
    }
    place = new Place(call, calls, bytes);
    if (!calls.take(1)) {
      refuse(ApiError.overloaded());
    }
    return !refused;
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
    if (!grow(bytes) && !handedOver) {
      refuse(ApiError.overloaded());
    }
  }

  /** Says whether the service may have the request. */
  synchronized boolean handOver() {
    handedOver = true;
    return !refused;
  }

  /** Counts an answer before it is sent, and says whether it fits. */
  synchronized boolean makeRoom(long bytes) {
    madeRoomFor = bytes;
    return grow(bytes);
  }

  @Override
  public synchronized void outboundWireSize(long bytes) {
    grow(Math.max(0, bytes - madeRoomFor));
  }

  synchronized void refuse(ApiError error) {
    if (place != null && !refused) {
      refused = true;
      StatusRuntimeException refusal = error.toGrpc();
      place.call().close(refusal.getStatus(), refusal.getTrailers());
      release();
    }
  }

  boolean refused() {
    return refused;
  }

  @Override
  public void streamClosed(Status status) {
    release();
  }

  synchronized void release() {
    if (place != null && !released) {
      place.calls().giveBack(1);
      if (size > FREE_BYTES) {
        place.bytes().giveBack(size - FREE_BYTES);
      }
    }
    released = true;
  }

  private boolean grow(long bytes) {
    if (place == null || released) {
      return true;
    }
    long paidUpTo = Math.max(size, FREE_BYTES);
    size += bytes;
    return size <= paidUpTo || place.bytes().take(size - paidUpTo);
  }
}
