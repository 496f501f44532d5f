package dev.holdfast.adapters.cli.spreadsheet.cell;

import com.google.type.Money;
import dev.holdfast.client.Amounts;
import java.math.BigDecimal;

/** One cell, free of any file format's marks and escapes. */
public record Cell(String text, Content type) {
  public static final Cell BLANK = new Cell("", Content.BLANK);

  /** As many as the largest 64-bit number has. */
  private static final int PLAIN_DIGITS = 20;

  public enum Content {
    /** No value, which differs from empty text. */
    BLANK,
    /** Known to be text, so no spreadsheet has taken it for a number or a date. */
    TEXT,
    /** Known to be a number, in digits with a decimal point. */
    NUMBER,
    /** Text, or what a spreadsheet made of it: a CSV file does not say. */
    UNTYPED,
    /** Holds nothing that can be trusted. The text says why. */
    UNUSABLE
  }

  public static Cell text(String text) {
    return new Cell(text, Content.TEXT);
  }

  /** For a field in which empty text is no value. */
  public static Cell textOrBlank(String text) {
    return text.isEmpty() ? BLANK : text(text);
  }

  public static Cell id(String name) {
    return textOrBlank(name.substring(name.lastIndexOf('/') + 1));
  }

  public static Cell number(long number) {
    return new Cell(Long.toString(number), Content.NUMBER);
  }

  /** Of a number as Java spells it. What a spreadsheet cannot keep in plain digits is text. */
  public static Cell numberOrText(String number) {
    if (number.endsWith("NaN") || number.endsWith("Infinity") || number.equals("-0.0")) {
      return text(number);
    }
    BigDecimal value = new BigDecimal(number).stripTrailingZeros();
    return value.scale() > PLAIN_DIGITS || value.precision() - value.scale() > PLAIN_DIGITS
        ? text(number)
        : new Cell(value.toPlainString(), Content.NUMBER);
  }

  public static Cell amount(Money money) {
    return money.getCurrencyCode().isEmpty()
        ? BLANK
        : new Cell(Amounts.decimal(money).toPlainString(), Content.NUMBER);
  }

  public boolean isBlank() {
    return type == Content.BLANK;
  }
}
