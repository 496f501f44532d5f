package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.state.StoredRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An outcome, and all that must be stored before its caller hears of it. */
public record CommitPlan(
    Outcome outcome,
    List<StoredRecord> changes,
    List<JournalEntry> entries,
    @Nullable Receipt receipt) {

  /** For housekeeping that is not worth a decision. */
  CommitPlan unjournaled() {
    return new CommitPlan(outcome, changes, List.of(), null);
  }
}
