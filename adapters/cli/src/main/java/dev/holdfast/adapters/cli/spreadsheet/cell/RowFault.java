package dev.holdfast.adapters.cli.spreadsheet.cell;

/**
 * One cause for which a row is refused.
 *
 * @param column its name, or empty if the row as a whole is at fault
 */
public record RowFault(String column, String cause) {
  /** Enough to recognise a value, and little enough for one line. */
  private static final int QUOTED_LENGTH = 60;

  public static String quote(String value) {
    return '"'
        + (value.codePointCount(0, value.length()) <= QUOTED_LENGTH
            ? value
            : value.substring(0, value.offsetByCodePoints(0, QUOTED_LENGTH)) + "...")
        + '"';
  }
}
