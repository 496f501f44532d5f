package dev.holdfast.adapters.postgres.format;

import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.ReservationView;

/** The evidence that most decisions do not have, and that so shares one column. */
public record ExtraEvidence(
    ReservationView reservationBefore, Credential credential, boolean deleted, boolean merge) {
  static final ExtraEvidence PLAIN =
      new ExtraEvidence(ReservationView.VACANT, Credential.NONE, false, false);

  public static ExtraEvidence of(Evidence evidence) {
    return new ExtraEvidence(
        evidence.reservationBefore(), evidence.credential(), evidence.deleted(), evidence.merge());
  }
}
