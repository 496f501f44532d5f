package dev.holdfast.application.commit;

import dev.holdfast.domain.record.RecordName;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * Deals the admitted units out to the main lanes, in order of arrival. When no group is under way,
 * whatever waits starts at once. A second group starts beside the first only if it is worth a
 * transaction, and has no record in common with it.
 */
final class Intake {
  /** One works while the other waits for the database. More would only make the groups smaller. */
  static final int LANES = 2;

  /** Fewer units than this are answered sooner by waiting for the group that is under way. */
  private static final int WORTHWHILE = 6;

  private final ReentrantLock lock = new ReentrantLock();
  private final Deque<Pending> waiting = new ArrayDeque<>();
  private final List<Lane> lanes = Stream.generate(Lane::new).limit(LANES).toList();

  private final class Lane {
    final Condition called = lock.newCondition();

    /** The records of its group; empty while it is idle. */
    final Set<RecordName> records = new HashSet<>();
  }

  void addAll(List<Pending> units) {
    lock.lock();
    try {
      waiting.addAll(units);
      callIdleLane();
    } finally {
      lock.unlock();
    }
  }

  /** Ends a lane's group, and waits for its next. */
  List<Pending> next(int number) throws InterruptedException {
    Lane lane = lanes.get(number);
    lock.lock();
    try {
      lane.records.clear();
      while (!mayStart()) {
        lane.called.await();
      }
      int leave = beyondShare();
      List<Pending> group =
          Group.takeMembers(waiting, next -> waiting.size() > leave && isFree(next));
      group.forEach(unit -> lane.records.addAll(unit.records));
      callIdleLane();
      return group;
    } finally {
      lock.unlock();
    }
  }

  private boolean mayStart() {
    int underWay = underWay();
    int enough = underWay == 0 ? 1 : Math.max(WORTHWHILE, underWay / 2);
    return waiting.size() >= enough && isFree(waiting.getFirst());
  }

  private int underWay() {
    return lanes.stream().mapToInt(lane -> lane.records.size()).sum();
  }

  /**
   * How many to leave for the other lane. Callers who are answered together come back together, and
   * as one group they would keep it idle.
   */
  private int beyondShare() {
    int rest = waiting.size() - (waiting.size() + underWay()) / LANES;
    return rest < WORTHWHILE ? 0 : rest;
  }

  private boolean isFree(Pending unit) {
    return lanes.stream().allMatch(lane -> Collections.disjoint(lane.records, unit.records));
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
