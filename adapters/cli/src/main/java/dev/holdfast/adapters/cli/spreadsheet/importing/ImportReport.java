package dev.holdfast.adapters.cli.spreadsheet.importing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.holdfast.adapters.cli.Terminal;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Tells each row's faults, and in a dry run its changes, and counts what came of all rows. */
final class ImportReport {
  private enum RowOutcome {
    SAVED,
    MERGED,
    UNCHANGED,
    ALREADY_IMPORTED,
    IN_CONFLICT,
    RESERVED,
    BUSY,
    REJECTED;

    boolean isRefusal() {
      return compareTo(IN_CONFLICT) >= 0;
    }
  }

  private final RefusalExplainer refusals;
  private final Consumer<String> out;
  private final Multiset<RowOutcome> outcomes = EnumMultiset.create(RowOutcome.class);
  private final boolean dryRun;
  private final Multiset<String> changedColumns = LinkedHashMultiset.create();
  private long clearedFields;

  ImportReport(Layout layout, boolean dryRun, Consumer<String> out) {
    this.refusals = new RefusalExplainer(layout);
    this.dryRun = dryRun;
    this.out = out;
  }

  void note(String note) {
    out.accept(Terminal.safe("Note: " + note));
  }

  void add(RowResult result) {
    if (result instanceof RowResult.Answered row) {
      answered(row);
    } else if (result instanceof RowResult.Unsent row) {
      outcomes.add(RowOutcome.REJECTED);
      print(row.line(), row.faults());
    }
  }

  private void answered(RowResult.Answered row) {
    WriteResult answer = row.answer();
    if (BatchImport.isRepeat(answer)) {
      outcomes.add(RowOutcome.ALREADY_IMPORTED);
    } else if (answer.getStatus().getCode() != 0) {
      refused(row.line(), answer);
    } else if (answer.getVerdict() == Verdict.VERDICT_UNCHANGED) {
      outcomes.add(RowOutcome.UNCHANGED);
    } else {
      outcomes.add(
          answer.getVerdict() == Verdict.VERDICT_MERGED ? RowOutcome.MERGED : RowOutcome.SAVED);
      clearedFields += answer.getClearedFieldCount();
      changed(row);
    }
  }

  private void changed(RowResult.Answered row) {
    String name = row.answer().getName();
    if (!row.creates()) {
      row.changes().forEach(change -> changedColumns.add(change.column()));
    }
    if (dryRun && row.creates()) {
      String values =
          row.changes().stream()
              .map(each -> each.column() + " " + each.to())
              .collect(joining(", "));
      print(row.line(), "", name + " would be created with " + values + ".");
    } else if (dryRun) {
      for (CellChange each : row.changes()) {
        print(
            row.line(),
            each.column(),
            "%s would change from %s to %s.".formatted(name, each.from(), each.to()));
      }
    }
  }

  private void refused(long line, WriteResult result) {
    HoldfastException error = HoldfastException.of(result.getStatus());
    RowOutcome outcome =
        switch (error.reason()) {
          case VERSION_CONFLICT -> RowOutcome.IN_CONFLICT;
          case RECORD_RESERVED -> RowOutcome.RESERVED;
          case RECORD_BUSY -> RowOutcome.BUSY;
          case INVALID_FIELD,
              RULE_VIOLATED,
              RECORD_EXISTS,
              RECORD_NOT_FOUND,
              RECORD_DELETED,
              KEY_TAKEN,
              APPROVAL_REQUIRED ->
              RowOutcome.REJECTED;
          // No fault of the row, and the rows after it would fare no better.
          default -> throw error;
        };
    outcomes.add(outcome);
    print(line, refusals.explain(result.getName(), error));
  }

  private void print(long line, List<RowFault> faults) {
    faults.forEach(fault -> print(line, fault.column(), fault.cause()));
  }

  private void print(long line, String column, String text) {
    out.accept(
        Terminal.safe("line " + line + (column.isEmpty() ? "" : ", " + column) + ": " + text));
  }

  /**
   * As in "Changes by column: email 2, credit_limit 1.", so that an unintended change stands out.
   */
  void printChangesByColumn() {
    if (!changedColumns.isEmpty()) {
      out.accept(
          Terminal.safe(
              Multisets.copyHighestCountFirst(changedColumns).entrySet().stream()
                  .map(column -> column.getElement() + " " + column.getCount())
                  .collect(joining(", ", "Changes by column: ", "."))));
    }
  }

  int rows() {
    return outcomes.size();
  }

  boolean hasRefusals() {
    return outcomes.elementSet().stream().anyMatch(RowOutcome::isRefusal);
  }

  /** As in "3 rows: 2 saved, 1 in conflict. 1 field cleared." */
  String summary() {
    String counts =
        outcomes.elementSet().stream()
            .map(each -> outcomes.count(each) + " " + words(each))
            .collect(joining(", "));
    return "%s%s. %s cleared."
        .formatted(
            count(rows(), "row"),
            counts.isEmpty() ? "" : ": " + counts,
            count(clearedFields, "field"));
  }

  private static String words(RowOutcome outcome) {
    return outcome.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
