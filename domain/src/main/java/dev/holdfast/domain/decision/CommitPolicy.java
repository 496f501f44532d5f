package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.CommitId;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.write.Relink;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.UnitOfWork;
import java.time.Duration;

/** The one function that decides: a unit of work and a snapshot in, a plan out. */
public final class CommitPolicy {
  private CommitPolicy() {}

  /**
   * Needs the unit's footprint locked, unless the snapshot has its receipt.
   *
   * @throws MoreNeededException for what could be known only from the locked rows
   */
  public static CommitPlan decide(
      UnitOfWork unit, Snapshot snapshot, CommitId commit, Duration lockWait) {
    DecisionContext context = new DecisionContext(unit, snapshot, commit, lockWait);
    snapshot.budget().renew();
    Receipt receipt = snapshot.receipt(unit);
    if (receipt != null) {
      return ReplayPolicy.decide(context, receipt);
    }
    if (context.write(0).intent() instanceof Reserving intent) {
      return ReservingPolicy.decide(context, intent);
    }
    return context.write(0).intent() instanceof Relink
        ? LinkPolicy.relink(context)
        : EditPolicy.decide(context);
  }

  /** The plan for a unit that could not get the lock for one of its writes in time. */
  public static CommitPlan busy(
      UnitOfWork unit, int index, Snapshot snapshot, CommitId commit, Duration lockWait) {
    return new DecisionContext(unit, snapshot, commit, lockWait)
        .refuse(index, RefusalReason.RECORD_BUSY);
  }
}
