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

  /** Checks a caller's text. What is already stored is read without a second opinion. */
  public static Email of(String text) {
    if (!ADDRESS.matcher(Text.upTo(MAX_LENGTH, text)).matches()) {
      throw new InvalidValueException("must be an e-mail address, such as ada@example.com");
    }
    return new Email(text);
  }
}
