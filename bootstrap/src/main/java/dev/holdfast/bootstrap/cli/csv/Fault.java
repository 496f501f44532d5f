package dev.holdfast.bootstrap.cli.csv;

/**
 * One cause for which a row is refused.
 *
 * @param column its name, or empty if the row as a whole is at fault
 */
record Fault(String column, String cause) {
  /** Enough to recognise a value, and little enough for one line. */
  private static final int QUOTED_LENGTH = 60;

  static String quote(String value) {
    return '"'
        + (value.codePointCount(0, value.length()) <= QUOTED_LENGTH
            ? value
            : value.substring(0, value.offsetByCodePoints(0, QUOTED_LENGTH)) + "...")
        + '"';
  }
}
