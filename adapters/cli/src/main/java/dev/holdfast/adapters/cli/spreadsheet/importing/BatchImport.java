package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.common.collect.Lists;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetReader;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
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

  private final SheetReader sheet;
  private final ImportOptions options;
  private final StoredRecords stored;
  private final BatchWriter writer;
  private final RowWrites writes;

  BatchImport(SheetReader sheet, ImportOptions options, StoredRecords stored, BatchWriter writer) {

    this.sheet = sheet;
    this.options = options;
    this.stored = stored;
    this.writer = writer;
    this.writes = new RowWrites(sheet.header(), options.merge);
  }

  /** One result for each row, in the same order. */
  List<RowResult> run(List<ParsedRow> rows) {
    List<Checked> checked = new ArrayList<>();
    // In parts, so that few stored records are in memory at a time.
    for (List<ParsedRow> part : Lists.partition(rows, StoredRecords.MAX_NAMES)) {
      Map<String, Record> current =
          stored.current(
              part.stream().filter(row -> row.version() > 0).map(ParsedRow::name).toList());
      part.forEach(row -> checked.add(check(row, current.get(row.name()))));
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
    Message read = row.read();
    if (!row.faults().isEmpty()) {
      return refused;
    }
    Optional<Message> seen = seenByAuthor(row, current);
    if (seen.isEmpty()) {
      return new Checked(row, List.of(), writes.of(row, read, read));
    }
    Comparison comparison = new Comparison(sheet, row, read, seen.get());
    if (!comparison.damage().isEmpty() && !options.asWritten) {
      row.refuse(comparison.damage());
      return refused;
    }
    Map<SheetColumn, Cell> unedited = comparison.unedited();
    Message meant = unedited.isEmpty() ? read : row.with(unedited).read();
    return new Checked(row, comparison.changes(), writes.of(row, read, meant));
  }

  /** The record as the row's author saw it. Empty if the service will refuse the row anyway. */
  private Optional<Message> seenByAuthor(ParsedRow row, @Nullable Record current) {
    if (row.version() == 0) {
      return options.dryRun ? Optional.of(sheet.header().layout().prototype()) : Optional.empty();
    }
    if (current == null) {
      return Optional.empty();
    }
    if (Records.version(current) == row.version()) {
      return Optional.of(Records.unwrap(current));
    }
    return options.merge
        ? stored.at(row.name(), row.version()).map(Records::unwrap)
        : Optional.empty();
  }

  /** A repeated row gets its first answer from the service, even if its record is deleted now. */
  private Set<String> deletedSinceImport(List<Checked> sent, List<WriteResult> answers) {
    List<String> repeated = new ArrayList<>();
    for (int i = 0; i < sent.size(); i++) {
      if (isRepeat(answers.get(i))) {
        repeated.add(sent.get(i).row.name());
      }
    }
    Set<String> deleted = new HashSet<>(repeated);
    Lists.partition(repeated, StoredRecords.MAX_NAMES)
        .forEach(names -> deleted.removeAll(stored.current(names).keySet()));
    return deleted;
  }

  /** A request id covers the row's values, so "reused" means the same row with other options. */
  static boolean isRepeat(WriteResult answer) {
    return answer.getStatus().getCode() == 0
        ? answer.getVerdict() == Verdict.VERDICT_REPLAYED
        : HoldfastException.of(answer.getStatus()).reason() == Reason.REQUEST_ID_REUSED;
  }

  private RowResult answered(Checked sent, WriteResult answer, Set<String> deleted) {
    ParsedRow row = sent.row;
    if (deleted.contains(row.name())) {
      String cause = row.name() + " has been deleted since this row was imported.";
      return new RowResult.Unsent(
          row.number(), List.of(new RowFault(SheetColumn.ID.name(), cause)));
    }
    return new RowResult.Answered(row.number(), row.version() == 0, sent.changes, answer);
  }
}
