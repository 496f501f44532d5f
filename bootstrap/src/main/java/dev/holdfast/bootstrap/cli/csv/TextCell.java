package dev.holdfast.bootstrap.cli.csv;

import java.util.regex.Pattern;

/**
 * Keeps text as text in a spreadsheet. What one would run or alter gets an apostrophe in front, and
 * reading takes off only such an apostrophe, so that a typed {@code 't Hooft} keeps its own.
 */
final class TextCell {
  private static final String MARK = "'";

  /** The signs that start a formula, also in full width, or an error value such as #N/A. */
  private static final String FIRST_SIGNS = "=+-@#'\uFF1D\uFF0B\uFF0D\uFF20";

  /** With a digit among them, these make a number, an amount, a date or a time. */
  private static final Pattern FIGURES =
      Pattern.compile(
          "(?i)(?:\\P{L}++|(?:e|t|z|am|pm|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?"
              + "|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
              + "(?!\\p{L}))++");

  /** From 12 digits on, a spreadsheet shows and saves a number as 1.23457E+11. */
  private static final Pattern SAFE_NUMBER = Pattern.compile("0|[1-9][0-9]{0,10}");

  private TextCell() {}

  static String write(String text) {
    return looksLikeMoreThanText(text) && !SAFE_NUMBER.matcher(text).matches() ? MARK + text : text;
  }

  static String read(String cell) {
    return cell.startsWith(MARK) && looksLikeMoreThanText(cell.substring(1))
        ? cell.substring(1)
        : cell;
  }

  private static boolean looksLikeMoreThanText(String text) {
    String word = text.strip();
    // A blank cell means no value, so empty text needs the mark too.
    return word.isEmpty()
        || Character.isISOControl(text.charAt(0))
        || FIRST_SIGNS.indexOf(word.charAt(0)) >= 0
        || word.equalsIgnoreCase("true")
        || word.equalsIgnoreCase("false")
        || (hasDigit(word) && FIGURES.matcher(word).matches());
  }

  private static boolean hasDigit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isDigit(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }
}
