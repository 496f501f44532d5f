package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.Reason;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.record.Violation;
import dev.holdfast.domain.reservation.Reservation;

/** A reason to refuse, with whatever the evidence does not already say about it. */
public sealed interface Objection {
  Reason reason();

  /** The evidence says it all. */
  record Plain(Reason reason) implements Objection {}

  /** A record that the write needs, other than its own, is unknown or deleted. */
  record ParentMissing(Reason reason, RecordName parent) implements Objection {}

  /** The revision to restore never was. */
  record RevisionMissing(Version version) implements Objection {
    @Override
    public Reason reason() {
      return Reason.RECORD_NOT_FOUND;
    }
  }

  /** The result would break one of its kind's rules. */
  record RuleBroken(Violation violation) implements Objection {
    @Override
    public Reason reason() {
      return violation.type() == Violation.Type.RULE ? Reason.RULE_VIOLATED : Reason.INVALID_FIELD;
    }
  }

  /** A supervisor broke the reservation. */
  record Breached(Reservation.Breach breach) implements Objection {
    @Override
    public Reason reason() {
      return Reason.RESERVATION_LOST;
    }
  }

  /** A conflict, with what changed since the author's version. */
  record Diverged(Divergence divergence) implements Objection {
    @Override
    public Reason reason() {
      return Reason.VERSION_CONFLICT;
    }
  }
}
