package dev.holdfast.domain.commit;

import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a group's decisions can see. Each accepted unit changes it for the next. */
public final class Snapshot {
  private final Instant now;
  private final Map<RecordName, StoredRecord> records;
  private final Map<Revision.Key, Revision> revisions;
  private final Map<RequestId, Receipt> receipts;

  public Snapshot(
      Instant now,
      Map<RecordName, StoredRecord> records,
      Map<Revision.Key, Revision> revisions,
      Map<RequestId, Receipt> receipts) {
    this.now = now;
    this.records = new HashMap<>(records);
    this.revisions = new HashMap<>(revisions);
    this.receipts = new HashMap<>(receipts);
  }

  /** The database's time, read after the locks were taken. */
  Instant now() {
    return now;
  }

  @Nullable StoredRecord record(RecordName name) {
    return records.get(name);
  }

  @Nullable Revision revision(Revision.Key key) {
    StoredRecord current = records.get(key.name());
    return current != null && current.revision().version().equals(key.version())
        ? current.revision()
        : revisions.get(key);
  }

  public @Nullable Receipt receipt(UnitOfWork unit) {
    RequestId id = unit.origin().requestId();
    return id == null ? null : receipts.get(id);
  }

  public void apply(UnitOfWork unit, Ruling ruling) {
    for (StoredRecord changed : ruling.changes()) {
      StoredRecord replaced = records.put(changed.name(), changed);
      if (replaced != null) {
        // A later unit of this group may merge from it.
        revisions.put(replaced.revision().key(), replaced.revision());
      }
    }
    RequestId id = unit.origin().requestId();
    if (id != null && ruling.receipt() != null) {
      receipts.put(id, ruling.receipt());
    }
  }
}
