package dev.holdfast.adapters.cli.spreadsheet.cell;

import java.util.regex.Pattern;

/**
 * Keeps the text in a CSV file as text in a spreadsheet. What one would run or alter gets an
 * apostrophe in front, and reading takes off only such an apostrophe, so that a typed {@code 't
 * Hooft} keeps its own.
 */
public final class TextCell {
  static final String MARK = "'";

  /** The signs that start a formula, also in full width. */
  private static final String FORMULA_SIGNS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

  /** An error value such as #N/A is not text either. */
  private static final String FIRST_SIGNS = FORMULA_SIGNS + "#" + MARK;

  /**
   * A spreadsheet that splits at semicolons or tabs alone misses the quotes of a comma-separated
   * file. To it a cell starts after each of those, and after each line break.
   */
  private static final String INNER_FORMULA =
      "(?='*+[ \"]*+[" + Pattern.quote(FORMULA_SIGNS) + "])";

  private static final Pattern UNMARKED_INSIDE = Pattern.compile("([;\t\r\n])" + INNER_FORMULA);
  private static final Pattern MARKED_INSIDE = Pattern.compile("([;\t\r\n])'" + INNER_FORMULA);

  /** From 12 digits on, a spreadsheet shows and saves a number as 1.23457E+11. */
  private static final Pattern SAFE_NUMBER = Pattern.compile("0|[1-9][0-9]{0,10}");

  private TextCell() {}

  public static String write(String text) {
    String inside = UNMARKED_INSIDE.matcher(text).replaceAll("$1" + MARK);
    return needsMark(text) ? MARK + inside : inside;
  }

  static String read(String cell) {
    String text = cell.contains(MARK) ? MARKED_INSIDE.matcher(cell).replaceAll("$1") : cell;
    return text.startsWith(MARK) && looksLikeMoreThanText(text.substring(1))
        ? text.substring(1)
        : text;
  }

  /** Whether a spreadsheet would run or alter this text, left to itself. */
  static boolean needsMark(String text) {
    return looksLikeMoreThanText(text) && !SAFE_NUMBER.matcher(text).matches();
  }

  private static boolean looksLikeMoreThanText(String text) {
    String word = text.strip();
    // A blank cell means no value, so empty text needs the mark too.
    return word.isEmpty()
        || Character.isISOControl(text.charAt(0))
        || FIRST_SIGNS.indexOf(word.charAt(0)) >= 0
        || ValueWords.isTruthValue(word)
        || ValueWords.isFigure(word);
  }
}
