package dev.holdfast.bootstrap.cli.csv;

import java.util.List;

/** The cells of one row as they stand in the file, and the line on which it starts. */
record Line(long number, List<String> cells) {
  /** How many cells there are up to the last that is not blank. */
  int filledWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }
}
