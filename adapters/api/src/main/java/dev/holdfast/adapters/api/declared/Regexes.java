package dev.holdfast.adapters.api.declared;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The regular expressions of one declaration, each compiled when it is applied. */
final class Regexes {
  private static final int MAX_USES = 200;
  private static final int MAX_LENGTH = 500;
  private static final int MAX_INSTRUCTIONS = 2_500;
  private static final int MAX_ESTIMATE = 200_000;

  /** A count such as {2,5}, after the end of a group or of a quotation if it has one. */
  private static final Pattern COUNT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?\\}");

  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7f]|\\\\x\\{");

  private final Map<String, Pattern> compiled = new ConcurrentHashMap<>();
  private int uses;

  /** Returns its number of instructions, or throws {@link InvalidValueException}. */
  int add(String regex) {
    require(++uses <= MAX_USES, "is one more than the " + MAX_USES + " of a declaration");
    require(regex.length() <= MAX_LENGTH, "has more than " + MAX_LENGTH + " characters");
    require(estimate(regex) <= MAX_ESTIMATE, "repeats too much");
    // RE2/J never finishes looking for the other cases of some letters, such as U+1C80.
    require(
        !IGNORES_CASE.matcher(regex).find() || !BEYOND_ASCII.matcher(regex).find(),
        "ignores case, and so must be written in ASCII");
    try {
      int instructions = compiled.computeIfAbsent(regex, Pattern::compile).programSize();
      require(instructions <= MAX_INSTRUCTIONS, "repeats too much");
      return instructions;
    } catch (PatternSyntaxException wrong) {
      throw new InvalidValueException("a regular expression is wrong: " + wrong.getDescription());
    }
  }

  boolean matches(String text, String regex) {
    return Objects.requireNonNull(compiled.get(regex)).matcher(text).find();
  }

  /** RE2/J writes out every repetition before it can tell its size, and nested ones multiply. */
  private static double estimate(String regex) {
    double groups = 1;
    double single = 1;
    for (Matcher count = COUNT.matcher(regex); count.find(); ) {
      double times = Math.max(1, Double.parseDouble(count.group(2)));
      if (count.group(1) == null) {
        single = Math.max(single, times);
      } else {
        groups *= times;
      }
    }
    return regex.length() * single * groups;
  }

  private static void require(boolean holds, String problem) {
    Report.check(holds, "a regular expression " + problem);
  }
}
