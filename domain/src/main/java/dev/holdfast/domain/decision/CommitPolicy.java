package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.CommitId;
import dev.holdfast.domain.journal.Reason;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.UnitOfWork;
import java.time.Duration;

/** The one function that decides: a unit of work and a snapshot in, a ruling out. */
public final class CommitPolicy {
  private CommitPolicy() {}

  /** Needs the unit's records locked, unless the snapshot has its receipt. */
  public static Ruling decide(
      UnitOfWork unit, Snapshot snapshot, CommitId commit, Duration lockWait) {
    Hearing hearing = new Hearing(unit, snapshot, commit, lockWait);
    Receipt receipt = snapshot.receipt(unit);
    if (receipt != null) {
      return ReplayPolicy.decide(hearing, receipt);
    }
    if (hearing.write(0).intent() instanceof Reserving intent) {
      return ReservingPolicy.decide(hearing, intent);
    }
    return EditPolicy.decide(hearing);
  }

  /** The ruling on a unit that could not get the lock for one of its writes in time. */
  public static Ruling busy(
      UnitOfWork unit, int index, Snapshot snapshot, CommitId commit, Duration lockWait) {
    return new Hearing(unit, snapshot, commit, lockWait).refuse(index, Reason.RECORD_BUSY);
  }
}
