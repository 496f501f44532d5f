package dev.holdfast.bootstrap.cli.csv;

import org.apache.commons.csv.CSVFormat;

/**
 * How a file sets its cells apart.
 *
 * @param padded whether spaces around cells are layout, as in {@code id, email}, and not text
 */
record Dialect(char separator, boolean padded) {
  CSVFormat format() {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(padded)
        .get();
  }
}
