package dev.holdfast.adapters.cli.spreadsheet.file;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Header;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file to import, which can be read through any number of times. */
public interface SheetReader extends Closeable {
  /** Well above any real row. Without it, one quote left open would draw a file into memory. */
  int MAX_ROW_LENGTH = 1_000_000;

  static SheetReader open(Path path, Layout layout, Charset encoding) throws IOException {
    if (Files.isDirectory(path)) {
      throw new SheetException("this is a folder, not a file.");
    }
    return FileFormat.of(path) == FileFormat.XLSX
        ? XlsxFile.open(path, layout)
        : CsvFile.open(path, layout, encoding);
  }

  Header header();

  /** Hands over each row below the header, but for those that are blank. */
  void forEachRow(Consumer<SheetLine> action) throws IOException;

  /**
   * Why the row's cells cannot be matched to the columns, if so.
   *
   * @param narrowestRow the fewest cells in any row of the file
   */
  @Nullable String misfit(SheetLine row, int narrowestRow);

  boolean isCommaSeparated();

  /** Whether the cell differs from the stored value only because this format cannot hold it. */
  boolean standsFor(Cell cell, Cell stored);
}
