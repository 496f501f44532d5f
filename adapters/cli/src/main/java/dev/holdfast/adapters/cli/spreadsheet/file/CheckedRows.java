package dev.holdfast.adapters.cli.spreadsheet.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import com.google.common.hash.Hashing;
import dev.holdfast.adapters.cli.spreadsheet.cell.AmountReader;
import dev.holdfast.adapters.cli.spreadsheet.cell.DecimalMark;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file's rows, of which those that do not fit the header, or repeat an id, come refused. */
public final class CheckedRows {
  private final SheetReader sheet;
  private final AmountReader amounts;
  private final IntSummaryStatistics rowWidths = new IntSummaryStatistics();

  /**
   * The line on which each id first stood, by a 64-bit hash, so a million ids of any length take 32
   * MiB. Two would collide in one of 30 million such files, and then a row is refused, not lost.
   */
  private final LongLongHashMap firstLines = new LongLongHashMap();

  private final LongHashSet numericIds = new LongHashSet();

  /**
   * Reads the file through once. After a stray quote or a wrong byte no later row can be trusted,
   * and it is better to learn that before half of the file has gone in.
   */
  public CheckedRows(SheetReader sheet, @Nullable DecimalMark mark, Runnable onRow)
      throws IOException {
    this.sheet = sheet;
    amounts = new AmountReader(mark, sheet.isCommaSeparated());
    sheet.forEachRow(
        line -> {
          rowWidths.accept(line.cells().size());
          String id = sheet.header().cell(line, SheetColumn.ID).text().strip();
          if (!id.isEmpty() && Character.isDigit(id.charAt(0))) {
            numericIds.add(hash(id));
          }
          onRow.run();
        });
  }

  /** Whether any row of the file has this id, which starts with a digit. */
  public boolean hasNumericId(String id) {
    return numericIds.contains(hash(id));
  }

  public long count() {
    return rowWidths.getCount();
  }

  public void forEach(Consumer<ParsedRow> action) throws IOException {
    sheet.forEachRow(line -> action.accept(row(line)));
  }

  private ParsedRow row(SheetLine line) {
    ParsedRow row = new ParsedRow(sheet.header(), line, amounts);
    String misfit = sheet.misfit(line, rowWidths.getMin());
    long id = hash(row.id());
    if (misfit != null) {
      row.refuse(List.of(new RowFault("", misfit)));
    } else if (!firstLines.putIfAbsent(id, line.number()) && !row.id().isEmpty()) {
      String cause =
          "%s is also on line %s. Keep one of the rows."
              .formatted(RowFault.quote(row.id()), firstLines.get(id));
      row.refuse(List.of(new RowFault(SheetColumn.ID.name(), cause)));
    }
    return row;
  }

  private static long hash(String id) {
    return Hashing.farmHashFingerprint64().hashBytes(id.getBytes(UTF_8)).asLong();
  }
}
