package dev.holdfast.domain.reservation;

import dev.holdfast.domain.record.Text;

/** The secret that tells a holder's one browser tab from the others. */
public record ReservationToken(String value) {
  public ReservationToken {
    Text.required(128, value);
  }

  @Override
  public String toString() {
    return "(token)";
  }
}
