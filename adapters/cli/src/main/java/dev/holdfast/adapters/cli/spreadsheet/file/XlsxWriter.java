package dev.holdfast.adapters.cli.spreadsheet.file;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.XlsxCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a workbook row by row. Its text is inline, since a table of strings would fill memory. */
public final class XlsxWriter implements SheetWriter {
  private static final String TEXT_FORMAT = "@";
  private static final int COLUMN_WIDTH = 20;
  private static final int CELLS_IN_MEMORY = 2_000;

  private final Workbook workbook;
  private final Worksheet sheet;
  private int row;
  private int waitingCells;

  public XlsxWriter(OutputStream out, String sheetName) {
    workbook = new Workbook(out, "Holdfast", null);
    sheet = workbook.newWorksheet(sheetName);
  }

  @Override
  public void header(List<SheetColumn> columns) throws IOException {
    sheet.freezePane(1, 1);
    for (int position = 0; position < columns.size(); position++) {
      sheet.width(position, COLUMN_WIDTH);
      // So that 007, typed into a blank cell, stays 007.
      if (!columns.get(position).numeric()) {
        sheet.style(position).format(TEXT_FORMAT).set();
      }
    }
    row(columns.stream().map(column -> Cell.text(column.name())).toList());
  }

  @Override
  public void row(List<Cell> cells) throws IOException {
    for (int position = 0; position < cells.size(); position++) {
      Cell cell = cells.get(position);
      if (cell.type() == Cell.Content.NUMBER) {
        number(position, new BigDecimal(cell.text()));
      } else if (!cell.isBlank()) {
        text(position, cell.text());
      }
    }
    row++;
    waitingCells += cells.size();
    if (waitingCells >= CELLS_IN_MEMORY) {
      sheet.flush();
      waitingCells = 0;
    }
  }

  private void number(int position, BigDecimal number) {
    // Calc shows 9999999999999.99 as 10000000000000.00, so the last digit is not relied on.
    if (number.precision() >= XlsxCell.DIGITS) {
      text(position, number.toPlainString());
      return;
    }
    sheet.value(row, position, number);
    String decimals = number.scale() == 0 ? "" : "." + "0".repeat(number.scale());
    sheet.style(row, position).format("0" + decimals).set();
  }

  private void text(int position, String text) {
    // Only as rich text does the library tell readers to keep the spaces at the ends.
    RichText kept = RichText.builder().run(XlsxCell.escape(text)).end().build();
    sheet.inlineString(row, position, kept);
    sheet.style(row, position).format(TEXT_FORMAT).set();
  }

  @Override
  public void finish() throws IOException {
    workbook.finish();
  }
}
