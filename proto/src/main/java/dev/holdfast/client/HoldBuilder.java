package dev.holdfast.client;

import static com.google.common.base.Preconditions.checkArgument;

import dev.holdfast.v1.ReserveRequest;
import java.time.Duration;

/** The terms of a reservation. */
public final class HoldBuilder {
  private final HoldfastClient client;
  private final ReserveRequest.Builder request;
  private Duration ttl = Duration.ofMinutes(5);

  HoldBuilder(HoldfastClient client, String name) {
    this.client = client;
    this.request = ReserveRequest.newBuilder().setName(name);
  }

  /** Shown to those who are refused. */
  public HoldBuilder purpose(String purpose) {
    request.setPurpose(purpose);
    return this;
  }

  /** How long the reservation outlives this process: 5 minutes, or from 1 second to 1 hour. */
  public HoldBuilder ttl(Duration ttl) {
    checkArgument(ttl.compareTo(Duration.ZERO) > 0, "The ttl must be positive.");
    this.ttl = ttl;
    return this;
  }

  /** Queues for a reserved record, first come first served, for up to 10 minutes. */
  public HoldBuilder waitUpTo(Duration wait) {
    request.setWait(Durations.toProto(wait));
    return this;
  }

  /** For resuming a draft: it is a conflict if the record has moved on from this version. */
  public HoldBuilder atVersion(long version) {
    request.setVersion(version);
    return this;
  }

  /** Takes the operator's own reservation over, as from another browser tab. */
  public HoldBuilder takeOver() {
    request.setTakeOver(true);
    return this;
  }

  /**
   * Reserves the record until the hold is closed.
   *
   * @throws ReservedException if it is still reserved when the wait is over
   */
  public Hold reserve() {
    return new Hold(
        client, client.reservations().reserve(request.setTtl(Durations.toProto(ttl)).build()), ttl);
  }
}
