package dev.holdfast.adapters.cli.spreadsheet.importing;

import com.google.common.base.Strings;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;

/** What a row does to one field, with the two values as a report shows them. */
record CellChange(String column, String from, String to) {
  /** Of two long values, so much of what they share is shown before they differ. */
  private static final int LEAD_IN = 30;

  static CellChange of(SheetColumn column, Cell from, Cell to) {
    int same = Strings.commonPrefix(from.text(), to.text()).length();
    int start = same > LEAD_IN ? from.text().offsetByCodePoints(same, -LEAD_IN / 2) : 0;
    return new CellChange(column.name(), show(from, start), show(to, start));
  }

  private static String show(Cell cell, int start) {
    return cell.isBlank()
        ? "nothing"
        : RowFault.quote((start > 0 ? "..." : "") + cell.text().substring(start));
  }
}
