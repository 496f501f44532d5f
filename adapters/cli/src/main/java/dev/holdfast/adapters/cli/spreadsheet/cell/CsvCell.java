package dev.holdfast.adapters.cli.spreadsheet.cell;

import java.util.regex.Pattern;

/** A cell as it stands in a CSV file. */
public final class CsvCell {
  /** Excel shows this many characters of a number, and saves what it shows. */
  private static final int SHOWN_LENGTH = 11;

  /** Where the comma is the decimal mark, a spreadsheet reads 250.000 as 250000. */
  private static final Pattern LIKE_THOUSANDS = Pattern.compile("-?[0-9]+\\.[0-9]{3,}");

  private CsvCell() {}

  public static String write(Cell cell) {
    String text = cell.text();
    return switch (cell.type()) {
      case BLANK -> "";
      case NUMBER ->
          text.length() > SHOWN_LENGTH || LIKE_THOUSANDS.matcher(text).matches()
              ? TextCell.MARK + text
              : text;
      default -> TextCell.write(text);
    };
  }

  public static Cell read(String written) {
    if (written.isBlank()) {
      return Cell.BLANK;
    }
    String text = TextCell.read(written);
    if (!written.startsWith(TextCell.MARK)) {
      return new Cell(text, Cell.Content.UNTYPED);
    }
    return new Cell(
        text, LIKE_THOUSANDS.matcher(text).matches() ? Cell.Content.NUMBER : Cell.Content.TEXT);
  }
}
