package dev.holdfast.adapters.postgres;

import static java.util.Objects.requireNonNull;

import dev.holdfast.application.port.LockKey;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.application.port.WritePort.Locks;
import dev.holdfast.application.port.WritePort.RowChange;
import dev.holdfast.domain.commit.Action;
import dev.holdfast.domain.commit.Fingerprint;
import dev.holdfast.domain.commit.JournalEntry;
import dev.holdfast.domain.commit.Receipt;
import dev.holdfast.domain.commit.RecordView;
import dev.holdfast.domain.commit.RequestId;
import dev.holdfast.domain.commit.StoredRecord;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.ibatis.session.ResultHandler;
import org.jspecify.annotations.Nullable;

/** A group's transaction: one round trip to lock and read, and one to write and commit. */
final class PostgresTransaction implements WritePort.Transaction {
  private static final String TIMED_OUT = "57014";

  private final Session session;
  private boolean open;
  private @Nullable Locks locks;

  PostgresTransaction(Session session) {
    this.session = session;
  }

  @Override
  public boolean await(SortedSet<LockKey> keys, Duration patience) {
    open = true;
    String millis = Long.toString(patience.toMillis());
    try {
      session.run(WriteMapper.class, mapper -> mapper.beginAndAwait(texts(keys.stream()), millis));
      return true;
    } catch (OutageException e) {
      if (e.getCause() instanceof SQLException cause && TIMED_OUT.equals(cause.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public Locks lock(Set<RecordName> names, Set<RequestId> requestIds) {
    SqlArray keys =
        texts(Stream.concat(names.stream().map(LockKey::of), requestIds.stream().map(LockKey::of)));
    SqlArray ids = SqlArray.of(requestIds.stream().map(RequestId::value));
    Map<RecordName, StoredRecord> rows = new HashMap<>();
    Set<LockKey> claimedElsewhere = new HashSet<>();
    ResultHandler<Row> reader =
        context -> {
          Row row = context.getResultObject();
          String key = row.optionalText("key");
          if (key == null) {
            // Other operators' ids may be among these. Reading the receipts tells them apart.
            Set<String> used = Set.copyOf(row.texts("receipted"));
            Set<RequestId> receipted = new HashSet<>();
            requestIds.stream().filter(id -> used.contains(id.value())).forEach(receipted::add);
            locks =
                new Locks(
                    row.number("group_id"), row.time("now"), rows, claimedElsewhere, receipted);
          } else if (row.optionalText("name") == null) {
            claimedElsewhere.add(new LockKey(key));
          } else {
            StoredRecord stored = Rows.stored(row);
            rows.put(stored.name(), stored);
          }
        };
    boolean begun = open;
    open = true;
    session.run(
        WriteMapper.class,
        begun
            ? mapper -> mapper.lock(keys, ids, reader)
            : mapper -> mapper.beginAndLock(keys, ids, reader));
    return requireNonNull(locks);
  }

  @Override
  public Map<RecordName, StoredRecord> read(Set<RecordName> names) {
    return PostgresRecords.find(session, names, Rows::stored);
  }

  @Override
  public Map<Revision.Key, Revision> revisions(Set<Revision.Key> keys) {
    return PostgresJournal.find(session, keys, Rows::revision);
  }

  @Override
  public Map<RequestId, Receipt> receipts(Set<RequestId> ids) {
    Map<String, Object> columns =
        Columns.of(ids)
            .text("operators", id -> id.operator().name())
            .text("requestIds", RequestId::value)
            .parameters();
    Map<RequestId, Receipt> receipts = new HashMap<>();
    session.run(
        WriteMapper.class,
        mapper -> mapper.receipts(columns, row -> addPart(row.getResultObject(), receipts)));
    return receipts;
  }

  private static void addPart(Row row, Map<RequestId, Receipt> receipts) {
    Receipt receipt =
        receipts.computeIfAbsent(
            new RequestId(new Operator(row.text("operator")), row.text("request_id")),
            id ->
                new Receipt(
                    new Fingerprint(UUID.fromString(row.text("fingerprint"))), new ArrayList<>()));
    if (Action.valueOf(row.text("action")) != Action.RELY) {
      receipt.records().add(new RecordView(Rows.revision(row), Rows.occupancy(row)));
    }
  }

  @Override
  public void commit(Collection<RowChange> changes, List<JournalEntry> entries) {
    Map<String, Object> columns = GroupParameters.of(requireNonNull(locks), changes, entries);
    Session.Query<WriteMapper> statement =
        changes.stream().anyMatch(change -> change.before() == null)
            ? (mapper, rows) -> mapper.createAndCommit(columns, rows)
            : (mapper, rows) -> mapper.commit(columns, rows);
    boolean warned;
    try {
      warned = session.query(WriteMapper.class, statement, Row::warned).get(0);
    } catch (OutageException e) {
      // The COMMIT travelled with the writes, so it may have run before the connection was lost.
      throw new OutageException(Outage.OUTCOME_UNKNOWN, e.getCause());
    }
    open = false;
    if (warned) {
      // A commit whose wait for a synchronous standby was cancelled reports success, and warns.
      throw new OutageException(Outage.OUTCOME_UNKNOWN);
    }
  }

  @Override
  public void close() {
    if (open) {
      session.rollBack();
    }
    session.close();
  }

  private static SqlArray texts(Stream<LockKey> keys) {
    return SqlArray.of(keys.map(LockKey::text));
  }
}
