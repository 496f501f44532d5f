package dev.holdfast.bootstrap.cli.csv;

import com.google.common.base.Strings;

/** What a row does to one field, with the two values as a report shows them. */
record Change(String column, String from, String to) {
  /** Of two long values, so much of what they share is shown before they differ. */
  private static final int LEAD_IN = 30;

  static Change of(Column column, Cell from, Cell to) {
    int same = Strings.commonPrefix(from.text(), to.text()).length();
    int start = same > LEAD_IN ? from.text().offsetByCodePoints(same, -LEAD_IN / 2) : 0;
    return new Change(column.name(), show(from, start), show(to, start));
  }

  private static String show(Cell cell, int start) {
    return cell.isBlank()
        ? "nothing"
        : Fault.quote((start > 0 ? "..." : "") + cell.text().substring(start));
  }
}
