package dev.holdfast.domain.state;

import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.Custody;
import java.time.Instant;

/** A record as its row has it, secrets and all. */
public record StoredRecord(Revision revision, Custody custody) {
  public RecordName name() {
    return revision.name();
  }

  public RecordView viewAt(Instant now) {
    return new RecordView(revision, custody.occupancyAt(now).inForceAt(now));
  }

  public StoredRecord with(Custody next) {
    return next.equals(custody) ? this : new StoredRecord(revision, next);
  }
}
