package dev.holdfast.domain.state;

import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.ReservationState;
import java.time.Instant;

/** A record as its row has it, secrets and all. */
public record StoredRecord(Revision revision, ReservationState reservationState) {
  public RecordName name() {
    return revision.name();
  }

  public RecordView viewAt(Instant now) {
    return new RecordView(revision, reservationState.viewAt(now).inForceAt(now));
  }

  public StoredRecord with(ReservationState next) {
    return next.equals(reservationState) ? this : new StoredRecord(revision, next);
  }
}
