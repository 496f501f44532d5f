package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.record.Floor;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.RequestId;
import dev.holdfast.domain.write.UnitOfWork;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a group's decisions can see. Each accepted unit changes it for the next. */
public final class Snapshot {
  private final Instant now;
  private final Floor floor;
  private final Facts facts;
  private final @Nullable Snapshot beneath;

  /** Records, their older revisions, and receipts. */
  public record Facts(
      Map<RecordName, StoredRecord> records,
      Map<Revision.Key, Revision> revisions,
      Map<RequestId, Receipt> receipts) {}

  public Snapshot(
      Instant now,
      Floor floor,
      Map<RecordName, StoredRecord> records,
      Map<Revision.Key, Revision> revisions,
      Map<RequestId, Receipt> receipts) {
    this(
        now,
        floor,
        new Facts(new HashMap<>(records), new HashMap<>(revisions), new HashMap<>(receipts)),
        null);
  }

  private Snapshot(Instant now, Floor floor, Facts facts, @Nullable Snapshot beneath) {
    this.floor = floor;
    this.now = now;
    this.facts = facts;
    this.beneath = beneath;
  }

  /** A view for a dry run, whose changes go to these facts and leave this snapshot alone. */
  public Snapshot pretending(Facts pretended) {
    return new Snapshot(now, floor, pretended, this);
  }

  /** The database's time, read after the locks were taken. */
  Instant now() {
    return now;
  }

  Floor floor() {
    return floor;
  }

  @Nullable StoredRecord record(RecordName name) {
    return find(Facts::records, name);
  }

  @Nullable Revision revision(Revision.Key key) {
    StoredRecord current = record(key.name());
    return current != null && current.revision().version().equals(key.version())
        ? current.revision()
        : find(Facts::revisions, key);
  }

  public @Nullable Receipt receipt(UnitOfWork unit) {
    RequestId id = unit.origin().requestId();
    return id == null ? null : find(Facts::receipts, id);
  }

  public void apply(UnitOfWork unit, CommitPlan plan) {
    for (StoredRecord changed : plan.changes()) {
      StoredRecord replaced = record(changed.name());
      if (replaced != null) {
        // A later unit of this group may merge from it.
        facts.revisions().put(replaced.revision().key(), replaced.revision());
      }
      facts.records().put(changed.name(), changed);
    }
    RequestId id = unit.origin().requestId();
    if (id != null && plan.receipt() != null) {
      facts.receipts().put(id, plan.receipt());
    }
  }

  private <K, V> @Nullable V find(Function<Facts, Map<K, V>> sort, K key) {
    V found = sort.apply(facts).get(key);
    return found == null && beneath != null ? beneath.find(sort, key) : found;
  }
}
