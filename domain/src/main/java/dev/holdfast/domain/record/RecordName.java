package dev.holdfast.domain.record;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a record is known by, such as {@code customers/7}. It never names a second record. */
public record RecordName(Kind<?> kind, String value) {
  private static final String ID = "ID";
  private static final int MAX_ID_LENGTH = 128;
  private static final String ID_FORM =
      "1 to 128 characters of A-Z a-z 0-9 . _ -, starting with a letter or digit";

  public RecordName {
    if (!fits(kind.pattern(), value)) {
      throw misfit(Stream.of(kind.pattern()));
    }
  }

  public static String checkId(String id) {
    if (endOfId(id, 0) != id.length()) {
      throw new InvalidValueException("must be " + ID_FORM);
    }
    return id;
  }

  /** What the names of a kind start with, below a parent's name if the kind's pattern has one. */
  public static String collection(Kind<?> kind, String parent) {
    String pattern = kind.pattern();
    int afterParent = pattern.lastIndexOf(ID + "/");
    int from = afterParent < 0 ? 0 : afterParent + ID.length();
    if (!fits(pattern.substring(0, from), parent)) {
      throw misfit(Stream.of(pattern.substring(0, from)));
    }
    return parent + pattern.substring(from, pattern.length() - ID.length());
  }

  public static boolean fits(String pattern, String name) {
    int at = 0;
    for (int from = 0; from < pattern.length() && at >= 0; ) {
      int literal = pattern.indexOf(ID, from) - from;
      at = name.regionMatches(at, pattern, from, literal) ? endOfId(name, at + literal) : -1;
      from += literal + ID.length();
    }
    return at == name.length();
  }

  public static InvalidValueException misfit(Stream<String> patterns) {
    String expected = patterns.collect(Collectors.joining(" or "));
    return new InvalidValueException("must be " + expected + ", where ID is " + ID_FORM);
  }

  /** The name without its last id, such as {@code orders/42/notes/}. */
  public String collection() {
    return value.substring(0, value.lastIndexOf('/') + 1);
  }

  @Override
  public String toString() {
    return value;
  }

  /** Where the id that starts here ends, or -1 if none does. */
  private static int endOfId(String text, int start) {
    int end = start;
    while (end < text.length() && isIdCharacter(text.charAt(end), end == start)) {
      end++;
    }
    return end == start || end - start > MAX_ID_LENGTH ? -1 : end;
  }

  private static boolean isIdCharacter(char c, boolean first) {
    return (c < 128 && Character.isLetterOrDigit(c))
        || (!first && (c == '.' || c == '_' || c == '-'));
  }
}
