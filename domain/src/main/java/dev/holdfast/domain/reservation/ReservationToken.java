package dev.holdfast.domain.reservation;

/** The secret that tells a holder's one browser tab from the others. */
public record ReservationToken(String value) {
  @Override
  public String toString() {
    return "(token)";
  }
}
