package dev.holdfast.domain.reservation;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who has a record, or last had it, and who waits for it. It holds no secret. */
public record ReservationView(@Nullable Reservation reservation, List<Waiter> waiters) {
  public static final ReservationView VACANT = new ReservationView(null, List.of());

  public boolean isVacant() {
    return reservation == null && waiters.isEmpty();
  }

  public boolean isHeldAt(Instant now) {
    return reservation != null && reservation.holdsAt(now);
  }

  public boolean queues(UUID ticket) {
    return waiters.stream().anyMatch(waiter -> waiter.ticket().equals(ticket));
  }

  /** Whether nobody has the record and this ticket is first in line. */
  public boolean passesTo(UUID ticket) {
    return reservation == null && !waiters.isEmpty() && waiters.get(0).ticket().equals(ticket);
  }

  public ReservationView without(UUID ticket) {
    return new ReservationView(
        reservation, waiters.stream().filter(waiter -> !waiter.ticket().equals(ticket)).toList());
  }

  /** Without a reservation that has lapsed. */
  public ReservationView inForceAt(Instant now) {
    return reservation == null || isHeldAt(now) ? this : new ReservationView(null, waiters);
  }
}
