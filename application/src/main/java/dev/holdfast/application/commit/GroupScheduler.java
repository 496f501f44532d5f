package dev.holdfast.application.commit;

import dev.holdfast.domain.record.RecordName;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Deals the admitted units out to the main lanes, in order of arrival. When no group is under way,
 * whatever waits starts at once. A second group starts beside the first only if it is worth a
 * transaction, and has no record in common with it. A group that has stalled does not count as
 * under way, and only the units that need its records wait for it.
 */
final class GroupScheduler {
  /** Those beyond {@link #AT_ONCE} work only while a group has stalled. */
  static final int LANES = 4;

  /** One works while the other waits for the database. More would only make the groups smaller. */
  private static final int AT_ONCE = 2;

  /** Fewer units than this are answered sooner by waiting for the group that is under way. */
  private static final int WORTHWHILE = 6;

  private final ReentrantLock lock = new ReentrantLock();
  private final Deque<PendingUnit> waiting = new ArrayDeque<>();
  private final List<Lane> lanes = Stream.generate(Lane::new).limit(LANES).toList();
  private final long stallNanos;

  private final class Lane {
    final Condition called = lock.newCondition();

    /** The records of its group and of the units behind it; empty while it is idle. */
    final Set<RecordName> records = new HashSet<>();

    final Deque<PendingUnit> behind = new ArrayDeque<>();
    long started;
    boolean stalled;

    boolean has(PendingUnit unit) {
      return !Collections.disjoint(records, unit.footprint.read());
    }
  }

  /** A group has stalled once it has taken so long. */
  GroupScheduler(Duration stall) {
    stallNanos = stall.toNanos();
  }

  void addAll(List<PendingUnit> units) {
    lock.lock();
    try {
      waiting.addAll(units);
      callIdleLane();
    } finally {
      lock.unlock();
    }
  }

  /** Puts the units behind all others, but for those that must follow them on the same records. */
  void sendToTheBack(List<PendingUnit> units) {
    List<PendingUnit> back = new ArrayList<>(units);
    Set<RecordName> records = new HashSet<>();
    units.forEach(unit -> records.addAll(unit.footprint.read()));
    Predicate<PendingUnit> follows =
        unit -> {
          if (Collections.disjoint(records, unit.footprint.read())) {
            return false;
          }
          records.addAll(unit.footprint.read());
          return back.add(unit);
        };
    lock.lock();
    try {
      lanes.forEach(lane -> lane.behind.removeIf(follows));
      waiting.removeIf(follows);
      addAll(back);
    } finally {
      lock.unlock();
    }
  }

  /** Ends a lane's group, and waits for its next. */
  List<PendingUnit> next(int number) throws InterruptedException {
    Lane lane = lanes.get(number);
    lock.lock();
    try {
      lane.records.clear();
      lane.stalled = false;
      while (!lane.behind.isEmpty()) {
        waiting.addFirst(lane.behind.removeLast());
      }
      while (!mayStart()) {
        if (lane.called.awaitNanos(stallNanos) <= 0) {
          noteStalls();
        }
      }
      int leave = beyondShare();
      List<PendingUnit> group =
          Group.takeMembers(waiting, next -> waiting.size() > leave && isFree(next));
      group.forEach(unit -> lane.records.addAll(unit.footprint.read()));
      lane.started = System.nanoTime();
      callIdleLane();
      return group;
    } finally {
      lock.unlock();
    }
  }

  private void noteStalls() {
    long now = System.nanoTime();
    lanes.forEach(
        lane -> lane.stalled = !lane.records.isEmpty() && now - lane.started > stallNanos);
  }

  private boolean mayStart() {
    while (!waiting.isEmpty() && moveBehindStalledGroup(waiting.getFirst())) {
      waiting.removeFirst();
    }
    int groups = 0;
    for (Lane lane : lanes) {
      groups += lane.records.isEmpty() || lane.stalled ? 0 : 1;
    }
    int enough = groups == 0 ? 1 : Math.max(WORTHWHILE, recordsUnderWay() / 2);
    return groups < AT_ONCE && waiting.size() >= enough && isFree(waiting.getFirst());
  }

  private boolean moveBehindStalledGroup(PendingUnit unit) {
    for (Lane lane : lanes) {
      if (lane.stalled && lane.has(unit)) {
        lane.behind.add(unit);
        lane.records.addAll(unit.footprint.read());
        return true;
      }
    }
    return false;
  }

  private int recordsUnderWay() {
    int records = 0;
    for (Lane lane : lanes) {
      records += lane.stalled ? 0 : lane.records.size();
    }
    return records;
  }

  /**
   * How many to leave for the other lane. Callers who are answered together come back together, and
   * as one group they would keep it idle.
   */
  private int beyondShare() {
    int rest = waiting.size() - (waiting.size() + recordsUnderWay()) / AT_ONCE;
    return rest < WORTHWHILE ? 0 : rest;
  }

  private boolean isFree(PendingUnit unit) {
    return lanes.stream().noneMatch(lane -> lane.has(unit));
  }

  /** The first that is idle, so that a light load keeps one thread and one connection warm. */
  private void callIdleLane() {
    for (Lane lane : lanes) {
      if (lane.records.isEmpty()) {
        if (mayStart()) {
          lane.called.signal();
        }
        return;
      }
    }
  }
}
