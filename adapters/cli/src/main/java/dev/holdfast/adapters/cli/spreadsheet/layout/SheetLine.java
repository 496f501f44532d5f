package dev.holdfast.adapters.cli.spreadsheet.layout;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one row, and the line on which it starts. */
public record SheetLine(long number, List<Cell> cells) {
  /** The cell at this position, which is blank beyond the row's end. */
  public Cell cell(int position) {
    return position < cells.size() ? cells.get(position) : Cell.BLANK;
  }

  public SheetLine withWidth(int width) {
    return new SheetLine(number, IntStream.range(0, width).mapToObj(this::cell).toList());
  }

  /** How many cells there are up to the last that is not blank. */
  public int filledWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** In characters, with one to set off each cell. */
  public long length() {
    long length = cells.size();
    for (Cell cell : cells) {
      length += cell.text().length();
    }
    return length;
  }

  long filledCells() {
    return cells.stream().filter(cell -> !cell.isBlank()).count();
  }
}
