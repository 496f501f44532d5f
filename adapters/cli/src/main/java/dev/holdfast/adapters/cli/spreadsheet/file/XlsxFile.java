package dev.holdfast.adapters.cli.spreadsheet.file;

import com.google.common.collect.Iterators;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.cell.XlsxCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.HeaderSearch;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of a workbook. Its rows are streamed, but a table of shared strings stays in memory.
 */
final class XlsxFile implements SheetReader {
  private static final ReadingOptions WITH_FORMATS =
      new ReadingOptions(/* withCellFormat= */ true, /* cellInErrorIfParseError= */ true);

  private final ReadableWorkbook workbook;
  private final Sheet sheet;
  private final Header header;

  private XlsxFile(ReadableWorkbook workbook, Layout layout) throws IOException {
    this.workbook = workbook;
    var visible =
        workbook
            .getSheets()
            .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
            .toList();
    sheet = choose(visible, layout);
    header = new Header(layout, HeaderSearch.find(layout, List.of(top(sheet))));
    if (visible.size() > 1) {
      header.noteFirst("only the sheet " + RowFault.quote(sheet.getName()) + " is read.");
    }
  }

  /** The sheet that is named after the kind, or else the first with a header, or else the first. */
  private static Sheet choose(List<Sheet> sheets, Layout layout) throws IOException {
    for (var each : sheets) {
      if (layout.sheetName().equalsIgnoreCase(each.getName())) {
        return each;
      }
    }
    for (var each : sheets) {
      if (top(each).stream().anyMatch(line -> HeaderSearch.isHeader(layout, line))) {
        return each;
      }
    }
    return sheets.stream()
        .findFirst()
        .orElseThrow(() -> new SheetException("no sheet is visible."));
  }

  static XlsxFile open(Path path, Layout layout) throws IOException {
    ReadableWorkbook workbook;
    try {
      workbook = new ReadableWorkbook(path.toFile(), WITH_FORMATS);
    } catch (FileSystemException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
    try {
      return new XlsxFile(workbook, layout);
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  /** The first lines, made equally wide: a workbook leaves out the blank cells at a row's end. */
  private static List<SheetLine> top(Sheet sheet) throws IOException {
    List<SheetLine> lines = new ArrayList<>();
    read(sheet, HeaderSearch.MAX_LINES, lines::add);
    int width = lines.stream().mapToInt(SheetLine::filledWidth).max().orElse(0);
    return lines.stream().map(line -> line.withWidth(width)).toList();
  }

  @Override
  public Header header() {
    return header;
  }

  @Override
  public void forEachRow(Consumer<SheetLine> action) throws IOException {
    read(
        sheet,
        Integer.MAX_VALUE,
        line -> {
          if (line.number() > header.line().number() && line.filledWidth() > 0) {
            action.accept(line);
          }
        });
  }

  private static void read(Sheet sheet, int limit, Consumer<SheetLine> action) throws IOException {
    try (Stream<Row> rows = sheet.openStream()) {
      Iterator<Row> each = Iterators.limit(rows.iterator(), limit);
      for (SheetLine line = next(each, 0); line != null; line = next(each, line.number())) {
        action.accept(line);
      }
    }
  }

  private static @Nullable SheetLine next(Iterator<Row> rows, long last) {
    try {
      if (!rows.hasNext()) {
        return null;
      }
      var row = rows.next();
      List<Cell> cells = new ArrayList<>();
      row.forEach(cell -> cells.add(cell == null ? Cell.BLANK : XlsxCell.read(cell)));
      // The library counts from 0 where a workbook leaves its rows unnumbered.
      return new SheetLine(Math.max(row.getRowNum(), last + 1), cells);
    } catch (RuntimeException e) { // The library has no one exception for a broken file.
      throw unreadable(e);
    } catch (OutOfMemoryError e) {
      throw new SheetException(
          "the workbook has more text than fits in memory. Split it, or set"
              + " HOLDFAST_JAVA_OPTS=-Xmx2g.",
          e);
    }
  }

  private static SheetException unreadable(Exception cause) {
    return new SheetException(
        "the file is damaged, has a password, or is no .xlsx workbook. Open it in a spreadsheet and"
            + " save it again.",
        cause);
  }

  @Override
  public @Nullable String misfit(SheetLine row, int narrowestRow) {
    return row.length() > MAX_ROW_LENGTH
        ? "the row has more than " + MAX_ROW_LENGTH + " characters."
        : header.misfit(row.withWidth(Math.max(row.filledWidth(), header.line().cells().size())));
  }

  @Override
  public boolean isCommaSeparated() {
    return false;
  }

  /**
   * Empty text comes back as a blank cell, and Calc does not escape all text that looks escaped.
   */
  @Override
  public boolean standsFor(Cell cell, Cell stored) {
    return cell.isBlank()
        ? stored.text().isBlank()
        : cell.text().equals(XlsxCell.unescape(stored.text()));
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
