package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Fence;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.Ttl;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;

/** An intent that concerns a record's reservation. Each is a unit of work by itself. */
public sealed interface Reserving extends Intent {

  /**
   * Asks for the record.
   *
   * @param newToken the secret that a grant gets
   * @param ticket tells this call's place in the queue from the others
   * @param queue whether to take or keep that place if the record cannot be had now
   */
  record Reserve(
      Ttl ttl,
      String purpose,
      Version seen,
      boolean takeOver,
      ReservationToken newToken,
      UUID ticket,
      boolean queue)
      implements Reserving {

    public Reserve queueing(boolean stay) {
      return new Reserve(ttl, purpose, seen, takeOver, newToken, ticket, stay);
    }

    @Override
    public void describe(Consumer<String> words) {
      words.accept(ttl.duration().toString());
      words.accept(purpose);
      words.accept(takeOver ? "take over" : "ask");
    }
  }

  /** Gives up a place in the queue. */
  record LeaveQueue(UUID ticket) implements Reserving {}

  /** Extends a reservation, or revives it. */
  record Renew(ReservationToken token, Ttl ttl) implements Reserving {}

  /** Ends one's own reservation. */
  record Release(ReservationToken token) implements Reserving {}

  /** Ends somebody else's reservation. */
  record Break(Fence fence, Duration grace) implements Reserving {
    public Break {
      checkGrace(grace);
    }

    public static Duration checkGrace(Duration grace) {
      return Ttl.upTo(Ttl.MAX, grace);
    }
  }

  /** Records a lapse in the journal. The lapse itself needs no write. */
  record Expire() implements Reserving {}
}
