package dev.holdfast.adapters.cli.spreadsheet.cell;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises a number that a spreadsheet has rounded or written in its own way. */
final class NumberDamage {
  /** What is left of 123456789.12 in the 11 characters that Excel shows. */
  private static final int FEWEST_DIGITS_KEPT = 10;

  private static final Pattern NUMBER =
      Pattern.compile(
          "[-+]?(?:[0-9]{1,200}(?:\\.[0-9]{0,200})?|\\.[0-9]{1,200})(?:[eE][-+]?[0-9]{1,3})?");
  private static final Pattern SIGNS = Pattern.compile("[\\p{Sc}%)]");
  private static final Pattern THOUSANDS_POINT = Pattern.compile("\\.(?=[0-9]{3}(?![0-9eE]))");
  private static final Pattern THOUSANDS_COMMA = Pattern.compile(",(?=[0-9]{3}(?![0-9eE]))");

  private NumberDamage() {}

  /** The cause, or null if an edit is the likelier one. Both amounts have a decimal point. */
  static @Nullable String toAmount(String stored, String read) {
    BigDecimal before = new BigDecimal(stored);
    BigDecimal after = new BigDecimal(read);
    if (before.compareTo(after) == 0) {
      return null;
    }
    if (before.scale() >= 3 && new BigDecimal(before.unscaledValue()).compareTo(after) == 0) {
      return "with its decimal point read as a mark for thousands";
    }
    return isRounded(before, after) ? "rounded to fit a cell" : null;
  }

  static boolean isNumber(String text) {
    return !readings(text).isEmpty();
  }

  /** As 7 is for 007, and 4.00012E+15 for 4000123412341234. */
  static boolean isSameNumber(String stored, String read) {
    boolean exponent = read.contains("E");
    for (BigDecimal before : readings(stored)) {
      for (BigDecimal after : readings(read)) {
        if (before.compareTo(after) == 0
            || isRounded(before, after)
            || (exponent && roundsTo(before, after, after.precision()))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isRounded(BigDecimal before, BigDecimal after) {
    return IntStream.rangeClosed(FEWEST_DIGITS_KEPT, XlsxCell.DIGITS)
        .anyMatch(digits -> roundsTo(before, after, digits));
  }

  /** Calc rounds, and Excel cuts off. */
  private static boolean roundsTo(BigDecimal before, BigDecimal after, int digits) {
    return Stream.of(RoundingMode.HALF_UP, RoundingMode.DOWN)
        .anyMatch(mode -> before.round(new MathContext(digits, mode)).compareTo(after) == 0);
  }

  /** The text as a number with a decimal point, and with a decimal comma. */
  private static List<BigDecimal> readings(String text) {
    String bare = SIGNS.matcher(text).replaceAll("").replace('\u00A0', ' ').strip();
    // Accountants write -5 as (5) or 5-.
    bare = bare.endsWith("-") ? "-" + bare.substring(0, bare.length() - 1) : bare.replace('(', '-');
    return Stream.of(
            THOUSANDS_COMMA.matcher(bare).replaceAll(""),
            THOUSANDS_POINT.matcher(bare).replaceAll("").replace(',', '.'))
        .filter(NUMBER.asMatchPredicate())
        .map(BigDecimal::new)
        .toList();
  }
}
