package dev.holdfast.application.commit;

import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.LockKey;
import dev.holdfast.domain.commit.Outcome;
import dev.holdfast.domain.commit.Snapshot;
import dev.holdfast.domain.commit.UnitOfWork;
import dev.holdfast.domain.commit.Write;
import dev.holdfast.domain.record.RecordName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** A unit of work from its admission to its answer. One thread at a time has it. */
final class Pending {
  private static final int CHARACTERS_PER_WEIGHT = 2_048;

  final UnitOfWork unit;
  final Call call;

  /** What the dry runs that came with it would have saved. */
  final Snapshot.Facts pretended;

  final CompletableFuture<Outcome> answer = new CompletableFuture<>();

  /** One for each write, and more for a large one, so that bounds on weight bound memory too. */
  final int weight;

  /** The records that it names, and the parents that it needs. */
  final List<RecordName> records = new ArrayList<>();

  /** The locks that it has found taken, and will wait for. */
  SortedSet<LockKey> obstacles = Collections.emptySortedSet();

  private boolean tried;
  private long firstTry;

  Pending(UnitOfWork unit, Call call, Snapshot.Facts pretended) {
    this.pretended = pretended;
    this.unit = unit;
    this.call = call;
    long characters = 0;
    for (Write write : unit.writes()) {
      characters += write.size();
      records.add(write.name());
      write.parent().ifPresent(records::add);
    }
    weight = unit.writes().size() + (int) (characters / CHARACTERS_PER_WEIGHT);
  }

  void triesAt(long nanoTime) {
    if (!tried) {
      tried = true;
      firstTry = nanoTime;
    }
  }

  Duration lockWaitAt(long nanoTime) {
    return Duration.ofNanos(nanoTime - firstTry);
  }

  void blockedBy(Collection<LockKey> keys) {
    SortedSet<LockKey> all = new TreeSet<>(obstacles);
    all.addAll(keys);
    obstacles = all;
  }
}
