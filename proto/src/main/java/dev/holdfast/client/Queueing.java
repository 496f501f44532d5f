package dev.holdfast.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.Message;
import dev.holdfast.v1.ReserveRequest;
import java.time.Duration;

/**
 * The time for which a request may queue for a record. It is zero for all but a waiting Reserve.
 */
final class Queueing {
  private final Message request;
  private final Duration allowed;
  private final long start = System.nanoTime();

  Queueing(Message request) {
    this.request = request;
    this.allowed =
        request instanceof ReserveRequest reserve
            ? Durations.fromProto(reserve.getWait())
            : Duration.ZERO;
  }

  Duration allowed() {
    return allowed;
  }

  boolean waits() {
    return NANOSECONDS.convert(allowed) > 0;
  }

  /** The request to send again, which waits only for the time that is left. */
  Message resend() {
    if (!waits()) {
      return request;
    }
    Duration left = allowed.minusNanos(System.nanoTime() - start);
    return ((ReserveRequest) request)
        .toBuilder().setWait(Durations.toProto(left.isNegative() ? Duration.ZERO : left)).build();
  }
}
