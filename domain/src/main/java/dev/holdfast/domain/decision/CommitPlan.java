package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Receipt;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.StoredRecord;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An outcome, and all that must be stored before its caller hears of it. */
public record CommitPlan(
    Outcome outcome,
    List<StoredRecord> changes,
    List<JournalEntry> entries,
    @Nullable Receipt receipt) {

  /** With these records' links changed too. */
  CommitPlan with(Collection<StoredRecord> linked) {
    if (linked.isEmpty()) {
      return this;
    }
    Map<RecordName, StoredRecord> all = new LinkedHashMap<>();
    changes.forEach(record -> all.put(record.name(), record));
    linked.forEach(
        record ->
            all.merge(record.name(), record, (changed, same) -> changed.with(record.links())));
    return new CommitPlan(outcome, List.copyOf(all.values()), entries, receipt);
  }

  /** For housekeeping that is not worth a decision. */
  CommitPlan unjournaled() {
    return new CommitPlan(outcome, changes, List.of(), null);
  }
}
