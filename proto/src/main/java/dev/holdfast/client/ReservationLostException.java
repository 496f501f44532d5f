package dev.holdfast.client;

import com.google.rpc.Status;

/** The reservation was released, broken or taken over, or it lapsed and the record moved on. */
public final class ReservationLostException extends HoldfastException {
  private static final long serialVersionUID = 1L;

  ReservationLostException(Status status) {
    super(status, null);
  }
}
