package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.reservation.Reservation;

/** A reason to refuse, with whatever the evidence does not already say about it. */
public sealed interface RefusalDetail {
  RefusalReason reason();

  /** The evidence says it all. */
  record Plain(RefusalReason reason) implements RefusalDetail {}

  /** A record that the write needs, other than its own, is unknown or deleted. */
  record ParentMissing(RefusalReason reason, RecordName parent) implements RefusalDetail {}

  /** The record has no revision with that number, or at that time. */
  record RevisionMissing(String which) implements RefusalDetail {
    @Override
    public RefusalReason reason() {
      return RefusalReason.RECORD_NOT_FOUND;
    }
  }

  /** The result would break one of its kind's rules. */
  record RuleBroken(Violation violation) implements RefusalDetail {
    @Override
    public RefusalReason reason() {
      return violation.type() == Violation.Type.RULE
          ? RefusalReason.RULE_VIOLATED
          : RefusalReason.INVALID_FIELD;
    }
  }

  /** A supervisor broke the reservation. */
  record Breached(Reservation.Breach breach) implements RefusalDetail {
    @Override
    public RefusalReason reason() {
      return RefusalReason.RESERVATION_LOST;
    }
  }

  /** A conflict, with what changed since the author's version. */
  record Diverged(Divergence divergence) implements RefusalDetail {
    @Override
    public RefusalReason reason() {
      return RefusalReason.VERSION_CONFLICT;
    }
  }
}
