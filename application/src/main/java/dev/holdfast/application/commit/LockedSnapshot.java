package dev.holdfast.application.commit;

import dev.holdfast.application.port.LockKey;
import dev.holdfast.application.port.WritePort.Locks;
import dev.holdfast.application.port.WritePort.Transaction;
import dev.holdfast.domain.decision.Snapshot;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.Fingerprint;
import dev.holdfast.domain.write.Footprint;
import dev.holdfast.domain.write.RequestId;
import dev.holdfast.domain.write.UnitOfWork;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a group finds once it has tried for its locks.
 *
 * @param taken the locks that other transactions have
 */
record LockedSnapshot(Locks locks, Snapshot snapshot, Set<LockKey> taken) {

  /** Plain updates take one round trip. Creates, retries and merges read more. */
  static LockedSnapshot load(Catalog catalog, List<PendingUnit> members, Transaction transaction) {
    Set<RecordName> names = new HashSet<>();
    Set<RequestId> requestIds = new HashSet<>();
    Set<RecordName> related = new HashSet<>();
    Set<Revision.Key> bases = new HashSet<>();
    for (PendingUnit member : members) {
      Footprint footprint = member.footprint;
      names.addAll(footprint.locked());
      related.addAll(footprint.read());
      bases.addAll(footprint.bases());
      Optional.ofNullable(footprint.requestId()).ifPresent(requestIds::add);
    }
    Locks locks = transaction.lock(names, requestIds);
    Map<RequestId, Receipt> receipts =
        fetch(locks.receipted(), ids -> transaction.receipts(ids, fingerprints(members, ids)));
    for (Receipt receipt : receipts.values()) {
      receipt.records().forEach(record -> related.add(record.revision().name()));
    }
    related.removeAll(locks.rows().keySet());
    Map<RecordName, StoredRecord> records = new HashMap<>(fetch(related, transaction::read));
    Set<LockKey> taken = new HashSet<>(locks.claimedElsewhere());
    // A row that is there, though locking did not return it, is locked by somebody else.
    records.keySet().stream().filter(names::contains).map(LockKey::of).forEach(taken::add);
    records.putAll(locks.rows());

    locks.rows().values().forEach(row -> bases.remove(row.revision().key()));
    Map<Revision.Key, Revision> revisions = fetch(bases, transaction::revisions);
    return new LockedSnapshot(
        locks,
        new Snapshot(
            catalog, locks.now(), locks.floor(), new Snapshot.Facts(records, revisions, receipts)),
        taken);
  }

  /** The taken locks that a unit needs. A retry of what has succeeded needs none. */
  List<LockKey> obstacles(PendingUnit member) {
    if (taken.isEmpty() || snapshot.receipt(member.unit) != null) {
      return List.of();
    }
    return Stream.concat(
            Stream.ofNullable(member.footprint.requestId()).map(LockKey::of),
            member.footprint.locked().stream().map(LockKey::of))
        .filter(taken::contains)
        .toList();
  }

  /** The first of a unit's writes whose record is locked elsewhere, or else its first. */
  int blockedWrite(UnitOfWork unit) {
    return IntStream.range(0, unit.writes().size())
        .filter(index -> taken.contains(LockKey.of(unit.writes().get(index).name())))
        .findFirst()
        .orElse(0);
  }

  private static Set<Fingerprint> fingerprints(List<PendingUnit> members, Set<RequestId> ids) {
    return members.stream()
        .filter(member -> ids.contains(member.footprint.requestId()))
        .map(member -> Fingerprint.of(member.unit.writes()))
        .collect(Collectors.toSet());
  }

  private static <K, V> Map<K, V> fetch(Set<K> keys, Function<Set<K>, Map<K, V>> query) {
    return keys.isEmpty() ? Map.of() : query.apply(keys);
  }
}
