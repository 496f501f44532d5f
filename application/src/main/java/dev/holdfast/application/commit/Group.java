package dev.holdfast.application.commit;

import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.LockKey;
import dev.holdfast.application.port.WritePort.RowChange;
import dev.holdfast.application.port.WritePort.Transaction;
import dev.holdfast.domain.decision.CommitPolicy;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Ruling;
import dev.holdfast.domain.decision.Snapshot;
import dev.holdfast.domain.journal.CommitId;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.UnitOfWork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The units of work that share one transaction: locked together, decided in order, stored once. */
final class Group {
  /** A write can take two claims, and PostgreSQL has room for about 10,000 in all. */
  private static final int MAX_WEIGHT = 256;

  /** How long a unit waits for locks before it is busy. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final Map<RecordName, RowChange> changes = new HashMap<>();
  private final List<JournalEntry> entries = new ArrayList<>();
  private final List<Runnable> answers = new ArrayList<>();
  private final List<Pending> steppedAside = new ArrayList<>();

  /** Shared only once the group has succeeded: if it fails, its units are decided again. */
  private final Map<DryRuns, Snapshot.Facts> pretended = new HashMap<>();

  private Group() {}

  /** Takes the head of a queue, and those behind it for as long as they may join and fit. */
  static List<Pending> takeMembers(Deque<Pending> queue, Predicate<Pending> mayJoin) {
    List<Pending> members = new ArrayList<>();
    int weight = 0;
    do {
      weight += queue.getFirst().weight;
      members.add(queue.removeFirst());
    } while (!queue.isEmpty()
        && weight + queue.getFirst().weight <= MAX_WEIGHT
        && mayJoin.test(queue.getFirst()));
    return members;
  }

  /** Returns once the group is durable. Nobody has been answered yet. */
  static Group commit(List<Pending> members, Transaction transaction) {
    long start = System.nanoTime();
    members.forEach(member -> member.triesAt(start));
    Scene scene = Scene.load(members, transaction);
    long locked = System.nanoTime();

    Group group = new Group();
    for (Pending member : members) {
      group.decide(member, scene, member.lockWaitAt(locked));
    }
    if (!group.changes.isEmpty() || !group.entries.isEmpty()) {
      transaction.commit(group.changes.values(), group.entries);
    }
    group.pretended.forEach(DryRuns::add);
    return group;
  }

  private void decide(Pending member, Scene scene, Duration lockWait) {
    UnitOfWork unit = member.unit;
    List<LockKey> obstacles = scene.obstacles(member);
    if (!obstacles.isEmpty() && lockWait.compareTo(PATIENCE) < 0) {
      member.blockedBy(obstacles);
      steppedAside.add(member);
      return;
    }
    CommitId commit = new CommitId(scene.locks().group(), answers.size());
    Snapshot snapshot =
        member.dryRuns == null ? scene.snapshot() : pretending(member.dryRuns, scene.snapshot());
    Ruling ruling =
        obstacles.isEmpty()
            ? CommitPolicy.decide(unit, snapshot, commit, lockWait)
            : CommitPolicy.busy(unit, scene.blockedWrite(unit), snapshot, commit, lockWait);
    snapshot.apply(unit, ruling);
    Outcome outcome = ruling.outcome();
    answers.add(() -> member.answer.complete(outcome));
    if (!unit.dryRun()) {
      for (StoredRecord after : ruling.changes()) {
        changes.put(after.name(), new RowChange(scene.locks().rows().get(after.name()), after));
      }
      entries.addAll(ruling.entries());
    }
  }

  private Snapshot pretending(DryRuns dryRuns, Snapshot real) {
    return dryRuns
        .over(real)
        .pretending(
            pretended.computeIfAbsent(
                dryRuns,
                first -> new Snapshot.Facts(new HashMap<>(), new HashMap<>(), new HashMap<>())));
  }

  List<Pending> steppedAside() {
    return steppedAside;
  }

  void report(CommitObserver observer) {
    if (!entries.isEmpty()) {
      observer.groupCommitted(answers.size());
      entries.forEach(entry -> observer.decided(entry.decision()));
    }
  }

  void answer() {
    answers.forEach(Runnable::run);
  }
}
