package dev.holdfast.adapters.postgres.format;

import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Occupancy;

/** The evidence that most decisions do not have, and that so shares one column. */
public record Circumstances(Occupancy met, Credential credential, boolean deleted, boolean merge) {
  static final Circumstances PLAIN =
      new Circumstances(Occupancy.VACANT, Credential.NONE, false, false);

  public static Circumstances of(Evidence evidence) {
    return new Circumstances(
        evidence.met(), evidence.credential(), evidence.deleted(), evidence.merge());
  }
}
