package dev.holdfast.adapters.cli.spreadsheet.file;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Column;
import java.io.IOException;
import java.util.List;

/** Writes an export's rows in one file format. */
public interface SheetWriter {
  void header(List<Column> columns) throws IOException;

  void row(List<Cell> cells) throws IOException;

  /** Left out after a failure, so that half a workbook never opens as a whole one. */
  void finish() throws IOException;
}
