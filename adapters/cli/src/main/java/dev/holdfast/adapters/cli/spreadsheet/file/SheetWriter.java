package dev.holdfast.adapters.cli.spreadsheet.file;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import java.io.IOException;
import java.util.List;

/** Writes an export's rows in one file format. */
public interface SheetWriter {
  void header(List<SheetColumn> columns) throws IOException;

  void row(List<Cell> cells) throws IOException;

  /** Not called after a failure, so that an incomplete workbook cannot be opened. */
  void finish() throws IOException;
}
