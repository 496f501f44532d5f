package dev.holdfast.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.journal.CommitId;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.Action;
import dev.holdfast.domain.write.Fingerprint;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the policies need to decide one unit of work, and how their verdicts become a plan. */
record DecisionContext(UnitOfWork unit, Snapshot snapshot, CommitId commit, Duration lockWait) {

  Operator operator() {
    return unit.origin().operator();
  }

  Instant now() {
    return snapshot.now();
  }

  Write write(int index) {
    return unit.writes().get(index);
  }

  Evidence evidence(Write write) {
    return Evidence.of(write, operator(), snapshot.record(write.name()), now());
  }

  Refusal refusal(int index, Evidence evidence, RefusalDetail detail) {
    StoredRecord stored = snapshot.record(write(index).name());
    return new Refusal(
        index, write(index), evidence, detail, stored == null ? null : stored.viewAt(now()));
  }

  /** A holder whose reservation was broken is told by whom and why. */
  Refusal refusal(int index, Evidence evidence, RefusalReason reason) {
    StoredRecord stored = snapshot.record(write(index).name());
    ReservationToken token = write(index).intent().token();
    Optional<RefusalDetail> breached =
        reason == RefusalReason.RESERVATION_LOST && stored != null && token != null
            ? stored.reservationState().breachOf(operator(), token).map(RefusalDetail.Breached::new)
            : Optional.empty();
    return refusal(index, evidence, breached.orElse(new RefusalDetail.Plain(reason)));
  }

  CommitPlan refuse(int index, RefusalReason reason) {
    return refuse(List.of(refusal(index, evidence(write(index)), reason)));
  }

  CommitPlan refuse(List<Refusal> refusals) {
    List<JournalEntry> entries = new ArrayList<>();
    for (Refusal refusal : refusals) {
      if (!refusal.write().intent().isHousekeeping()) {
        entries.add(
            entryWithoutEffect(
                refusal.write(), refusal.evidence(), refusal.reason().verdict(), refusal.reason()));
      }
    }
    return new CommitPlan(new Outcome.Refused(refusals), List.of(), entries, null);
  }

  /** Takes one effect for each record, in order of first mention. */
  CommitPlan accept(List<Effect> effects) {
    Fingerprint fingerprint =
        unit.origin().requestId() == null ? null : Fingerprint.of(unit.writes());
    List<StoredRecord> changes = new ArrayList<>();
    List<JournalEntry> entries = new ArrayList<>();
    Map<RecordName, Result> results = new LinkedHashMap<>();
    int part = 0;
    for (Effect effect : effects) {
      StoredRecord before = snapshot.record(effect.write().name());
      StoredRecord after = effect.after();
      if (after != null && !after.equals(before)) {
        changes.add(after);
        if (before != null) {
          VersionSkip.between(before, after, commit, now()).ifPresent(entries::add);
        }
      }
      if (effect.evidence().action() != Action.RELY) {
        results.put(effect.write().name(), effect.result());
      }
      entries.add(
          entry(
              effect,
              null,
              fingerprint == null ? null : new JournalEntry.ReceiptPart(fingerprint, part++)));
    }
    Receipt receipt =
        fingerprint == null
            ? null
            : new Receipt(fingerprint, results.values().stream().map(Result::record).toList());
    return new CommitPlan(accepted(results), changes, entries, receipt);
  }

  /** Gives each write the result of its record. */
  Outcome accepted(Map<RecordName, Result> byRecord) {
    List<Result> results = new ArrayList<>();
    for (Write write : unit.writes()) {
      if (write.intent().action() != Action.RELY) {
        results.add(requireNonNull(byRecord.get(write.name())));
      }
    }
    return new Outcome.Accepted(results);
  }

  JournalEntry entryWithoutEffect(
      Write write, Evidence evidence, Verdict verdict, @Nullable RefusalReason reason) {
    StoredRecord stored = snapshot.record(write.name());
    return entry(
        new Effect(write, evidence, verdict, stored, List.of(), false, null), reason, null);
  }

  private JournalEntry entry(
      Effect effect, @Nullable RefusalReason reason, JournalEntry.@Nullable ReceiptPart receipt) {
    StoredRecord after = effect.after();

    Decision decision =
        new Decision(
            effect.write().name(),
            unit.origin(),
            commit,
            effect.evidence(),
            lockWait,
            effect.verdict(),
            reason,
            effect.saves() ? requireNonNull(after).revision().version() : Version.NONE,
            effect.changedPaths(),
            effect.released(),
            after == null ? ReservationView.VACANT : after.viewAt(now()).reservationView(),
            effect.write().comment());
    return new JournalEntry(decision, after == null ? null : after.revision(), receipt);
  }
}
