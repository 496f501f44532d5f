package dev.holdfast.domain.reservation;

import dev.holdfast.domain.record.Operator;

/**
 * A reservation with its secret.
 *
 * @param lapseRecorded whether the journal already says that it lapsed
 */
public record Grant(Reservation reservation, ReservationToken token, boolean lapseRecorded) {
  boolean answersTo(Operator operator, ReservationToken presented) {
    return reservation.holder().equals(operator) && token.equals(presented);
  }
}
