package dev.holdfast.domain.state;

import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.ReservationState;
import java.time.Instant;

/** A record as its row has it, secrets and all. */
public record StoredRecord(Revision revision, ReservationState reservationState, Links links) {
  public StoredRecord(Revision revision, ReservationState reservationState) {
    this(revision, reservationState, Links.NONE);
  }

  /** Whether it has this key, and is not deleted. */
  public boolean holds(IndexKey key) {
    return !revision.deleted() && links.keys().contains(key);
  }

  public StoredRecord with(Links next) {
    return new StoredRecord(revision, reservationState, next);
  }

  public RecordName name() {
    return revision.name();
  }

  public RecordView viewAt(Instant now) {
    return new RecordView(revision, reservationState.viewAt(now).inForceAt(now));
  }

  public StoredRecord with(ReservationState next) {
    return next.equals(reservationState) ? this : new StoredRecord(revision, next, links);
  }
}
