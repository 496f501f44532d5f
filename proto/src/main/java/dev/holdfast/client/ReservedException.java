package dev.holdfast.client;

import com.google.rpc.Status;
import dev.holdfast.v1.Reservation;

/** The record is reserved. Nothing was saved or granted. */
public final class ReservedException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  ReservedException(Status status) {
    super(status, null);
  }

  /** Who holds the record, why, and until when. */
  public Reservation reservation() {
    return detail(Reservation.class).orElse(Reservation.getDefaultInstance());
  }
}
