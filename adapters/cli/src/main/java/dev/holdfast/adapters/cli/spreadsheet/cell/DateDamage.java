package dev.holdfast.adapters.cli.spreadsheet.cell;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Recognises text that a spreadsheet took for a date or a time, and wrote in its own way. */
final class DateDamage {
  private static final String TIME = "\\d{1,2}:\\d\\d(?::\\d\\d)?(?: [AP]M)?";
  private static final String MONTH = "\\p{L}{3,9}\\.?";
  private static final String DATE =
      String.join(
          "|",
          "\\d{1,4}[./-]\\d{1,2}[./-]\\d{1,4}",
          "\\d{1,2}(?:-|\\.? )" + MONTH + "(?:[- ]\\d{2,4})?",
          MONTH + "[- ]\\d\\d");
  private static final Pattern DATE_OR_TIME =
      Pattern.compile("(?:" + DATE + ")(?:[ T]" + TIME + ")?|" + TIME);
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");
  private static final Pattern WORD = Pattern.compile("\\p{L}{3,}");

  private DateDamage() {}

  static boolean isRespelled(String stored, String read) {
    if (!DATE_OR_TIME.matcher(read).matches() || !ValueWords.isFigure(stored)) {
      return false;
    }
    List<Integer> before = numbers(stored);
    List<Integer> after = numbers(read);
    if (shape(stored).equals(shape(read))) {
      // A person who changes a date keeps its form, so only 1.2.2026 to 01.02.26 is damage.
      return before.equals(after) && words(stored).equals(words(read));
    }
    // The spreadsheet may add a year, name the month, and count the hours to 24.
    boolean afternoon = stored.toLowerCase(Locale.ROOT).contains("pm") || read.endsWith("PM");
    List<Integer> missing = new ArrayList<>(before);
    after.forEach(missing::remove);
    missing.removeIf(hour -> afternoon && after.contains((hour + 12) % 24));
    return missing.size() <= Math.max(0, words(read).size() - words(stored).size());
  }

  /** Only the last two digits of each, which are all that is left of a year. */
  private static List<Integer> numbers(String text) {
    return DIGITS
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .map(digits -> Integer.valueOf(digits.substring(Math.max(0, digits.length() - 2))))
        .toList();
  }

  private static List<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }

  private static String shape(String text) {
    return WORD.matcher(DIGITS.matcher(text).replaceAll("0")).replaceAll("a");
  }
}
