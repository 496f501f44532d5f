package dev.holdfast.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.Reason;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Merge;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Custody;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.Action;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Intent;
import dev.holdfast.domain.write.Write;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record as a unit's edits leave it. However many there are, it gains one version. */
final class Draft {
  private final Hearing hearing;
  private final RecordName name;
  private final @Nullable StoredRecord start;

  private @Nullable Fields fields;
  private boolean deleted;
  private boolean merged;
  private boolean refused;
  private boolean showedToken;
  private boolean keepReservation;
  private @Nullable Step leading;
  private @Nullable Step lastChange;

  /** An edit that passed the checks. */
  private record Step(int index, Evidence evidence) {}

  Draft(Hearing hearing, RecordName name) {
    this.hearing = hearing;
    this.name = name;
    start = hearing.snapshot().record(name);
    fields = start == null ? null : start.revision().fields();
    deleted = start != null && start.revision().deleted();
  }

  /** Checks the unit's write with this index, and applies it unless it is refused. */
  Optional<Refusal> add(int index) {
    Write write = hearing.write(index);
    Step step = new Step(index, evidence(write));
    Reason failure = Checks.firstFailure(step.evidence()).orElse(null);
    Optional<Refusal> refusal;
    if (failure == null) {
      refusal = apply(write, step);
    } else if (failure == Reason.VERSION_CONFLICT && merge(write, step)) {
      refusal = Optional.empty();
    } else {
      refusal = Optional.of(hearing.refusal(index, step.evidence(), failure));
    }
    refused |= refusal.isPresent();
    showedToken |= write.intent().token() != null;
    keepReservation |= write.keepsReservation();
    return refusal;
  }

  Optional<Refusal> checkRules(Map<RecordName, Draft> unit) {
    if (refused || lastChange == null || fields == null) {
      return Optional.empty();
    }
    Step step = start == null ? requireNonNull(leading) : lastChange;
    Fields after = fields;
    return missingParent(after, unit)
        .or(
            () ->
                name.kind()
                    .checkFields(start == null ? null : start.revision().fields(), after)
                    .map(Objection.RuleBroken::new))
        .map(objection -> hearing.refusal(step.index(), step.evidence(), objection));
  }

  Effect effect() {
    Step step = requireNonNull(leading);
    Write write = hearing.write(step.index());
    if (fields == null || lastChange == null) {
      return new Effect(write, step.evidence(), Verdict.UNCHANGED, start, List.of(), false, null);
    }
    List<String> changed = fields.diff(start == null ? Fields.EMPTY : start.revision().fields());
    boolean saves = start == null || !changed.isEmpty() || deleted != start.revision().deleted();
    boolean released = showedToken && (deleted || !keepReservation);
    // A save without a token moves on from a lapsed reservation, which can then not be revived.
    Custody custody = start == null ? Custody.NEVER_RESERVED : start.custody();
    StoredRecord after =
        new StoredRecord(
            saves ? nextRevision(fields) : requireNonNull(start).revision(),
            released || (saves && !showedToken) ? custody.ended() : custody);
    Verdict verdict = !saves ? Verdict.UNCHANGED : merged ? Verdict.MERGED : Verdict.SAVED;
    return new Effect(write, step.evidence(), verdict, after, changed, released, null);
  }

  /** Each edit names the version that its author saw before the unit, or 1 if the unit made it. */
  private Evidence evidence(Write write) {
    Evidence evidence = hearing.evidence(write);
    return lastChange == null || evidence.action() == Action.RELY
        ? evidence
        : evidence.after(start == null ? Version.FIRST : evidence.actual(), deleted);
  }

  private Optional<Refusal> apply(Write write, Step step) {
    Intent intent = write.intent();
    if (intent instanceof Edit.Create create) {
      change(step, create.values().applyTo(Fields.EMPTY), false);
    } else if (intent instanceof Edit.Update update) {
      change(step, update.patch().applyTo(requireNonNull(fields)), false);
    } else if (intent instanceof Edit.Delete) {
      change(step, requireNonNull(fields), true);
    } else if (intent instanceof Edit.Restore restore) {
      Revision old = base(write);
      if (old == null) {
        Objection missing = new Objection.RevisionMissing(restore.to());
        return Optional.of(hearing.refusal(step.index(), step.evidence(), missing));
      }
      change(step, old.fields(), false);
    } else if (leading == null) {
      leading = step;
    }
    return Optional.empty();
  }

  private boolean merge(Write write, Step step) {
    Revision base = base(write);
    if (base == null || !(write.intent() instanceof Edit.Update update)) {
      return false;
    }
    Fields yours = update.patch().applyTo(base.fields());
    Optional<Fields> result =
        new Merge(name.kind(), base.fields(), requireNonNull(fields), yours).result();
    if (result.isPresent()) {
      change(step, result.get(), false);
      leading = step;
      merged = true;
    }
    return result.isPresent();
  }

  /** The journal gets one decision: of the create, else a delete or merge, else the first edit. */
  private void change(Step step, Fields next, boolean nowDeleted) {
    if (lastChange == null || (nowDeleted && start != null)) {
      leading = step;
      merged = false;
    }
    lastChange = step;
    fields = next;
    deleted = nowDeleted;
  }

  private @Nullable Revision base(Write write) {
    return write.base().map(hearing.snapshot()::revision).orElse(null);
  }

  private Optional<Objection> missingParent(Fields after, Map<RecordName, Draft> unit) {
    RecordName parent = start == null ? name.kind().parent(name, after).orElse(null) : null;
    if (parent == null) {
      return Optional.empty();
    }
    Draft state = unit.containsKey(parent) ? unit.get(parent) : new Draft(hearing, parent);
    if (state.fields == null) {
      return Optional.of(new Objection.ParentMissing(Reason.RECORD_NOT_FOUND, parent));
    }
    return state.deleted
        ? Optional.of(new Objection.ParentMissing(Reason.RECORD_DELETED, parent))
        : Optional.empty();
  }

  private Revision nextRevision(Fields after) {
    Instant now = hearing.now();
    return new Revision(
        name,
        (start == null ? Version.NONE : start.revision().version())
            .next(hearing.snapshot().floor()),
        after,
        deleted,
        start == null ? now : start.revision().createTime(),
        now,
        hearing.operator());
  }
}
