package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetReader;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.Reason;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Imports a batch of rows: compares each with its record, and writes those that can be trusted. */
final class BatchImport {
  /** A short row can make a long write, as the rest of a nested value goes with its cell. */
  private static final int MAX_BYTES = 1024 * 1024;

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
    List<RowResult> results = new ArrayList<>();
    List<Checked> waiting = new ArrayList<>();
    AtomicLong bytes = new AtomicLong();
    stored.forEach(
        rows,
        row -> row.version() > 0,
        (row, current) -> {
          Checked checked = check(row, current);
          waiting.add(checked);
          if (checked.write != null
              && bytes.addAndGet(checked.write.getSerializedSize()) > MAX_BYTES) {
            results.addAll(send(waiting));
            waiting.clear();
            bytes.set(0);
          }
        });
    results.addAll(send(waiting));
    return results;
  }

  private List<RowResult> send(List<Checked> checked) {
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

  private Checked check(ParsedRow row, Optional<Message> current) {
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
      return new Checked(row, List.of(), writes.of(row, read));
    }
    Comparison comparison = new Comparison(sheet, row, read, seen.get());
    if (!comparison.damage().isEmpty() && !options.asWritten) {
      row.refuse(comparison.damage());
      return refused;
    }
    return new Checked(
        row, comparison.changes(), writes.of(row, read, seen.get(), comparison.changed()));
  }

  /** The record as the row's author saw it. Empty if the service will refuse the row anyway. */
  private Optional<Message> seenByAuthor(ParsedRow row, Optional<Message> current) {
    if (row.version() == 0) {
      return options.dryRun ? Optional.of(sheet.header().layout().prototype()) : Optional.empty();
    }
    return current.flatMap(
        record -> {
          if (FieldValues.get(record, "version").equals(row.version())) {
            return current;
          }
          return options.merge ? stored.at(row.name(), row.version()) : Optional.empty();
        });
  }

  /** A repeated row gets its first answer from the service, even if its record is deleted now. */
  private Set<String> deletedSinceImport(List<Checked> sent, List<WriteResult> answers) {
    List<ParsedRow> repeated = new ArrayList<>();
    for (int i = 0; i < sent.size(); i++) {
      if (isRepeat(answers.get(i))) {
        repeated.add(sent.get(i).row);
      }
    }
    Set<String> deleted = new HashSet<>();
    stored.forEach(
        repeated,
        row -> true,
        (row, current) -> {
          if (current.isEmpty()) {
            deleted.add(row.name());
          }
        });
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
