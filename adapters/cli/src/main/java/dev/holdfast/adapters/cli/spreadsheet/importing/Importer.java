package dev.holdfast.adapters.cli.spreadsheet.importing;

import dev.holdfast.adapters.cli.ProgressBars;
import dev.holdfast.adapters.cli.spreadsheet.cell.AmountReader;
import dev.holdfast.adapters.cli.spreadsheet.cell.DecimalMark;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.file.SheetReader;
import dev.holdfast.adapters.cli.spreadsheet.layout.Column;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/** Reads a file's rows, and hands them on in batches. */
final class Importer {
  private static final int BATCH_ROWS = 1000;

  /** At three bytes each and with one more row of the greatest length, within a message's 4 MiB. */
  private static final int BATCH_CHARACTERS = 256 * 1024;

  private final SheetReader sheet;
  private final AmountReader amounts;
  private final ProgressBars progress;
  private final IntSummaryStatistics rowWidths = new IntSummaryStatistics();
  private final SeenIds seen = new SeenIds();
  private List<ParsedRow> batch = new ArrayList<>();
  private long batchCharacters;

  /**
   * Reads the file through once. After a stray quote or a wrong byte no later row can be trusted,
   * and it is better to learn that before half of the file has gone in.
   */
  Importer(SheetReader sheet, @Nullable DecimalMark mark, ProgressBars progress)
      throws IOException {
    this.sheet = sheet;
    this.progress = progress;
    amounts = new AmountReader(mark, sheet.isCommaSeparated());
    try (ProgressBar bar = progress.bar("Checking", ProgressBars.UNKNOWN, "rows")) {
      sheet.forEachRow(
          line -> {
            rowWidths.accept(line.cells().size());
            bar.step();
          });
    }
  }

  void send(BatchSender sender, ImportReport report) throws IOException {
    sheet.notes().forEach(report::note);
    // Each write names its columns.
    long headings = sheet.header().line().length();
    try (ProgressBar bar = progress.bar("Importing", rowWidths.getCount(), "rows")) {
      sheet.forEachRow(
          line -> {
            batch.add(row(line));
            batchCharacters += headings + line.length();
            if (batch.size() == BATCH_ROWS || batchCharacters >= BATCH_CHARACTERS) {
              sender.send(batch);
              batch = new ArrayList<>();
              batchCharacters = 0;
              bar.stepTo(report.rows());
            }
          });
      sender.send(batch);
      sender.finish();
    }
  }

  private ParsedRow row(SheetLine line) {
    ParsedRow row = new ParsedRow(sheet.header(), line, amounts);
    String misfit = sheet.misfit(line, rowWidths.getMin());
    if (misfit != null) {
      row.refuse(List.of(new RowFault("", misfit)));
      return row;
    }
    long first = seen.firstLine(row.id(), line.number());
    if (first != line.number() && !row.id().isEmpty()) {
      String cause =
          RowFault.quote(row.id()) + " is also on line " + first + ". Keep one of the rows.";
      row.refuse(List.of(new RowFault(Column.ID.name(), cause)));
    }
    return row;
  }
}
