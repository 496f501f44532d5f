package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.common.collect.Lists;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetReader;
import dev.holdfast.adapters.cli.spreadsheet.layout.Column;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.Reason;
import dev.holdfast.client.Records;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Imports a batch of rows: compares each with its record, and writes those that can be trusted. */
final class BatchImport {
  /** A row with its write, which it lacks if it has faults. */
  private record Checked(ParsedRow row, List<CellChange> changes, @Nullable Write write) {}

  private final Layout layout;
  private final SheetReader sheet;
  private final ImportOptions options;
  private final StoredRecords stored;
  private final BatchWriter writer;
  private final RowWrites writes;

  BatchImport(
      Layout layout,
      SheetReader sheet,
      ImportOptions options,
      StoredRecords stored,
      BatchWriter writer) {
    this.layout = layout;
    this.sheet = sheet;
    this.options = options;
    this.stored = stored;
    this.writer = writer;
    this.writes = new RowWrites(layout, sheet.header(), options.merge);
  }

  /** One result for each row, in the same order. */
  List<RowResult> run(List<ParsedRow> rows) {
    List<Checked> checked = new ArrayList<>();
    for (List<ParsedRow> part : Lists.partition(rows, StoredRecords.MAX_NAMES)) {
      Map<String, Record> current =
          stored.current(part.stream().filter(row -> row.version() > 0).map(this::name).toList());
      part.forEach(row -> checked.add(check(row, current.get(name(row)))));
    }
    List<Checked> sent = checked.stream().filter(each -> each.write != null).toList();
    List<WriteResult> answers = writer.write(sent.stream().map(Checked::write).toList());
    Set<String> deleted = deletedSinceImport(sent, answers);

    Iterator<WriteResult> answer = answers.iterator();
    List<RowResult> results = new ArrayList<>();
    for (Checked each : checked) {
      results.add(
          each.write == null
              ? new RowResult.Unsent(each.row.number(), each.row.faults())
              : answered(each, answer.next(), deleted));
    }
    return results;
  }

  private Checked check(ParsedRow row, @Nullable Record current) {
    Checked refused = new Checked(row, List.of(), null);
    if (row.isRefused()) {
      return refused;
    }
    Record read = layout.read(row);
    if (!row.faults().isEmpty()) {
      return refused;
    }
    Optional<Record> seen = seenByAuthor(row, current);
    if (seen.isEmpty()) {
      return new Checked(row, List.of(), writes.of(row, read, read));
    }
    Comparison comparison = new Comparison(layout, sheet, row, read, seen.get());
    if (!comparison.damage().isEmpty() && !options.asWritten) {
      row.refuse(comparison.damage());
      return refused;
    }
    Map<Column, Cell> unedited = comparison.unedited();
    Record meant = unedited.isEmpty() ? read : layout.read(row.with(unedited));
    return new Checked(row, comparison.changes(), writes.of(row, read, meant));
  }

  /** Nothing where a comparison would be of no use, as for a row that the service will refuse. */
  private Optional<Record> seenByAuthor(ParsedRow row, @Nullable Record current) {
    if (row.version() == 0) {
      return options.dryRun ? Optional.of(Record.getDefaultInstance()) : Optional.empty();
    }
    if (current == null) {
      return Optional.empty();
    }
    if (Records.version(current) == row.version()) {
      return Optional.of(current);
    }
    return options.merge ? stored.at(name(row), row.version()) : Optional.empty();
  }

  /** The service repeats a row's first success for ever, whatever has become of the record. */
  private Set<String> deletedSinceImport(List<Checked> sent, List<WriteResult> answers) {
    List<String> repeated = new ArrayList<>();
    for (int i = 0; i < sent.size(); i++) {
      if (isRepeat(answers.get(i))) {
        repeated.add(name(sent.get(i).row));
      }
    }
    Set<String> deleted = new HashSet<>(repeated);
    Lists.partition(repeated, StoredRecords.MAX_NAMES)
        .forEach(names -> deleted.removeAll(stored.current(names).keySet()));
    return deleted;
  }

  /**
   * A request id stands for the row's values, so if it is "reused", only an option has differed.
   */
  static boolean isRepeat(WriteResult answer) {
    return answer.getStatus().getCode() == 0
        ? answer.getVerdict() == Verdict.VERDICT_REPLAYED
        : HoldfastException.of(answer.getStatus()).reason() == Reason.REQUEST_ID_REUSED;
  }

  private RowResult answered(Checked sent, WriteResult answer, Set<String> deleted) {
    ParsedRow row = sent.row;
    if (deleted.contains(name(row))) {
      String cause = name(row) + " has been deleted since this row was imported.";
      return new RowResult.Unsent(row.number(), List.of(new RowFault(Column.ID.name(), cause)));
    }
    return new RowResult.Answered(row.number(), row.version() == 0, sent.changes, answer);
  }

  private String name(ParsedRow row) {
    return layout.collection() + "/" + row.id();
  }
}
