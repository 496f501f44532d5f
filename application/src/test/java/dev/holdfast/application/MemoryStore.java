package dev.holdfast.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.application.port.FeedPort;
import dev.holdfast.application.port.LockKey;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import dev.holdfast.application.port.TooLargeException;
import dev.holdfast.application.port.WatchFilter;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.record.Floor;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.Fingerprint;
import dev.holdfast.domain.write.RequestId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The write port and the feed in memory, with locks that a test can take and commits it can hold.
 */
public final class MemoryStore implements WritePort, FeedPort, CommitObserver, AutoCloseable {
  /** How many events fit in a message. */
  public static final int STRETCH = 5;

  public final List<Integer> groupSizes = new CopyOnWriteArrayList<>();
  public final AtomicInteger transactions = new AtomicInteger();
  public final AtomicInteger feedReads = new AtomicInteger();

  /** Runs as each group commits, before anything is stored. It may block or throw. */
  public volatile Consumer<List<JournalEntry>> onCommit = entries -> {};

  /** Runs before each transaction, reading of the feed and report, with that word. It may throw. */
  public volatile Consumer<String> before = what -> {};

  /** Moving it on makes the positions so far look like another database's. */
  public volatile long stamp = 1;

  /** What each row counts for against a transaction's bound. */
  public volatile long bytesPerRow;

  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
  private final Map<RecordName, StoredRecord> records = new HashMap<>();
  private final List<List<JournalEntry>> groups = new ArrayList<>();
  private final Map<LockKey, Object> owners = new HashMap<>();
  private final Set<String> expected = new HashSet<>();
  private long groupIds;

  /** Takes a row's lock, as a person at psql would, until the result is run. */
  public synchronized Runnable lockElsewhere(RecordName name) {
    Object stranger = new Object();
    owners.put(LockKey.of(name), stranger);
    return () -> unlock(stranger);
  }

  public void failAt(String step, RuntimeException failure) {
    before =
        what -> {
          if (what.equals(step)) {
            throw failure;
          }
        };
  }

  public synchronized RecordView view(RecordName name) {
    return records.containsKey(name) ? records.get(name).viewAt(Instant.now()) : null;
  }

  public synchronized List<JournalEntry> journal() {
    return groups.stream().flatMap(List::stream).toList();
  }

  private synchronized void unlock(Object owner) {
    owners.values().removeIf(owner::equals);
    notifyAll();
  }

  private synchronized boolean tryLock(LockKey key, Object owner) {
    return owners.computeIfAbsent(key, free -> owner).equals(owner);
  }

  private synchronized boolean awaitLocks(Set<LockKey> keys, Duration patience, Object owner) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (!keys.stream().allMatch(key -> tryLock(key, owner))) {
        if (System.nanoTime() - deadline > 0) {
          return false;
        }
        wait(10);
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OutageException(Outage.DATABASE_UNAVAILABLE);
    }
  }

  private synchronized Locks takeLocks(Set<RecordName> names, Set<RequestId> ids, Object owner) {
    Map<RecordName, StoredRecord> rows = new HashMap<>();
    Set<LockKey> lost = new HashSet<>();
    for (RecordName name : names) {
      boolean had = tryLock(LockKey.of(name), owner);
      if (had && records.containsKey(name)) {
        rows.put(name, records.get(name));
      } else if (!had && !records.containsKey(name)) {
        lost.add(LockKey.of(name));
      }
    }
    ids.stream().map(LockKey::of).filter(key -> !tryLock(key, owner)).forEach(lost::add);
    return new Locks(++groupIds, Instant.now(), Floor.NONE, rows, lost, receiptsOf(ids).keySet());
  }

  private Map<RequestId, Receipt> receiptsOf(Set<RequestId> ids) {
    Map<RequestId, Receipt> receipts = new HashMap<>();
    for (JournalEntry entry : ids.isEmpty() ? List.<JournalEntry>of() : journal()) {
      RequestId id = entry.decision().origin().requestId();
      if (entry.receipt() != null && ids.contains(id)) {
        receipts
            .computeIfAbsent(
                id, first -> new Receipt(entry.receipt().fingerprint(), new ArrayList<>()))
            .records()
            .add(new RecordView(entry.revision(), entry.decision().reservationAfter()));
      }
    }
    return receipts;
  }

  @Override
  public Transaction begin(long maxLoadedBytes) {
    before.accept("transaction");
    transactions.incrementAndGet();
    return new Transaction() {
      @Override
      public boolean await(SortedSet<LockKey> keys, Duration patience) {
        return awaitLocks(keys, patience, this);
      }

      @Override
      public Locks lock(Set<RecordName> names, Set<RequestId> requestIds) {
        if (names.size() * bytesPerRow > maxLoadedBytes) {
          throw new TooLargeException();
        }
        return takeLocks(names, requestIds, this);
      }

      @Override
      public Map<RecordName, StoredRecord> read(Set<RecordName> names) {
        synchronized (MemoryStore.this) {
          return names.stream()
              .filter(records::containsKey)
              .collect(Collectors.toMap(name -> name, records::get));
        }
      }

      @Override
      public Map<Revision.Key, Revision> revisions(Set<Revision.Key> keys) {
        return journal().stream()
            .map(JournalEntry::revision)
            .filter(revision -> revision != null && keys.contains(revision.key()))
            .collect(Collectors.toMap(Revision::key, revision -> revision, (first, same) -> first));
      }

      @Override
      public Map<RequestId, Receipt> receipts(Set<RequestId> ids, Set<Fingerprint> fingerprints) {
        return receiptsOf(ids);
      }

      @Override
      public void commit(Collection<RowChange> changes, List<JournalEntry> entries) {
        onCommit.accept(entries);
        synchronized (MemoryStore.this) {
          for (RowChange change : changes) {
            assertThat(records.put(change.after().name(), change.after()))
                .isEqualTo(change.before());
          }
          groups.add(entries);
        }
      }

      @Override
      public void close() {
        unlock(this);
      }
    };
  }

  @Override
  public synchronized Cursor advance() {
    return endOf(groups.size()).orElse(Cursor.START);
  }

  @Override
  public synchronized Optional<Cursor> endOf(long position) {
    return Optional.of(Cursor.endOf(position, stamp))
        .filter(end -> position > 0 && position <= groups.size());
  }

  @Override
  public synchronized Stretch read(Cursor after, long upTo, WatchFilter filter) {
    before.accept("feed at " + after.position());
    feedReads.incrementAndGet();
    List<Event> events = new ArrayList<>();
    for (int position = (int) Math.max(1, after.position()); position <= upTo; position++) {
      List<JournalEntry> group = groups.get(position - 1);
      for (int seq = 0; seq < group.size(); seq++) {
        Decision decision = group.get(seq).decision();
        if ((position > after.position() || seq > after.seq())
            && decision.isEvent()
            && filter.covers(decision.name())) {
          events.add(
              new Event(new Cursor(position, stamp, seq), decision.commit(), group.get(seq)));
        }
      }
    }
    return new Stretch(events.stream().limit(STRETCH).toList(), events.size() > STRETCH);
  }

  @Override
  public void groupCommitted(int units) {
    before.accept("report");
    groupSizes.add(units);
  }

  @Override
  public void decided(Decision decision) {}

  @Override
  public void failed(String job, Throwable failure) {
    failures.add(failure);
  }

  /** Takes the failures that the test has caused on purpose, of which there must be one. */
  public void expectFailure(String message) {
    await()
        .until(() -> failures.stream().anyMatch(failure -> message.equals(failure.getMessage())));
    expected.add(message);
  }

  /** The jobs outlive their failures, so a test would not otherwise hear of one. */
  @Override
  public void close() {
    assertThat(failures).allMatch(failure -> expected.contains(failure.getMessage()));
  }
}
