package dev.holdfast.bootstrap.cli.csv;

import dev.holdfast.bootstrap.cli.Progress;
import dev.holdfast.v1.Write;
import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/** Turns a file's rows into guarded writes. */
final class Importer {
  private final CsvFile file;
  private final Header header;
  private final AmountReader amounts;
  private final RowWrites writes;
  private final Progress progress;
  private final IntSummaryStatistics rowWidths = new IntSummaryStatistics();
  private final SeenIds seen = new SeenIds();
  private Batch batch = new Batch();

  /**
   * Reads the file through once. After a stray quote or a wrong byte no later row can be trusted,
   * and it is better to learn that before half of the file has gone in.
   */
  Importer(
      Layout layout, CsvFile file, @Nullable DecimalMark mark, boolean merge, Progress progress)
      throws IOException {
    this.file = file;
    this.progress = progress;
    header = file.header(layout);
    amounts = new AmountReader(mark, header.dialect().separator());
    writes = new RowWrites(layout, header, merge);
    try (ProgressBar bar = progress.bar("Checking", Progress.UNKNOWN, "rows")) {
      file.forEachRow(
          header,
          line -> {
            rowWidths.accept(line.cells().size());
            bar.step();
          });
    }
  }

  void send(BatchSender sender, Report report) throws IOException {
    header.notes().forEach(report::note);
    try (ProgressBar bar = progress.bar("Importing", rowWidths.getCount(), "rows")) {
      file.forEachRow(
          header,
          line -> {
            add(line);
            if (batch.isFull()) {
              sender.send(batch);
              batch = new Batch();
              bar.stepTo(report.rows());
            }
          });
      sender.send(batch);
      sender.finish();
    }
  }

  private void add(Line line) {
    String misfit = header.misfit(line, rowWidths.getMin());
    if (misfit != null) {
      batch.refuse(line.number(), List.of(new Fault("", misfit)));
      return;
    }
    Row row = new Row(header, line, amounts);
    long first = seen.firstLine(row.id(), line.number());
    if (first != line.number() && !row.id().isEmpty()) {
      String cause =
          Fault.quote(row.id()) + " is also on line " + first + ". Keep one of the rows.";
      batch.refuse(line.number(), List.of(new Fault(Column.ID.name(), cause)));
      return;
    }
    Write write = writes.of(row);
    if (row.faults().isEmpty()) {
      batch.add(line.number(), write);
    } else {
      batch.refuse(line.number(), row.faults());
    }
  }
}
