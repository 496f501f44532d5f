package dev.holdfast.domain.customer;

import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Text;
import java.util.regex.Pattern;

/** An e-mail address, in any script. Only what cannot be one is refused. */
public record Email(String value) {
  /** The longest address that SMTP carries. */
  public static final int MAX_LENGTH = 254;

  private static final String ATOM = "[^\\p{Cc}\\p{Z}.@\"(),:;<>\\[\\]\\\\]++";
  private static final String DOTTED = ATOM + "(?:\\." + ATOM + ")*+";
  private static final String QUOTED = "\"(?:[^\\p{Cc}\"\\\\]|\\\\\\P{Cc})++\"";
  private static final String LITERAL = "\\[[\\w.:]++\\]";
  private static final Pattern ADDRESS =
      Pattern.compile("(?:" + DOTTED + "|" + QUOTED + ")@(?:" + DOTTED + "|" + LITERAL + ")");

  /**
   * Some scripts need a joiner after a letter. Any other character that cannot be seen is a slip.
   */
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\p{Cf}\\p{Co}\\u034F\\u115F\\u1160\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0\\uFFFD&&[^\\u200C\\u200D]]"
              + "|(?<![\\p{L}\\p{M}&&\\P{ASCII}])[\\u200C\\u200D]");

  /** Labels hold letters, digits and inner hyphens; beyond ASCII, the registries know best. */
  private static final String LABEL = "(?!-)[-\\p{Alnum}\\P{ASCII}]++(?<!-)";

  private static final Pattern HOST =
      Pattern.compile(
          LABEL + "(?:\\." + LABEL + ")*+|\\[(?:[\\d.]++|(?i:IPv6):[\\p{XDigit}:.]++)\\]");

  static final String PROBLEM = "must be an e-mail address, such as ada@example.com";

  public Email {
    if (!ADDRESS.matcher(Text.upTo(MAX_LENGTH, value)).matches()) {
      throw new InvalidValueException(PROBLEM);
    }
  }

  /** Asked only of a new address, so that a record with an older one can be sent back as it is. */
  boolean isDeliverable() {
    return !INVISIBLE.matcher(value).find()
        && HOST.matcher(value.substring(value.lastIndexOf('@') + 1)).matches();
  }
}
