package dev.holdfast.adapters.cli.spreadsheet.cell;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.type.Money;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.client.Amounts;

/** One cell, free of any file format's marks and escapes. */
public record Cell(String text, Content type) {
  public static final Cell BLANK = new Cell("", Content.BLANK);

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
    return textOrBlank(name.substring(name.indexOf('/') + 1));
  }

  public static Cell number(long number) {
    return new Cell(Long.toString(number), Content.NUMBER);
  }

  public static Cell amount(Money money) {
    return money.getCurrencyCode().isEmpty()
        ? BLANK
        : new Cell(Amounts.decimal(money).toPlainString(), Content.NUMBER);
  }

  /** An enum's zero value means that none was chosen. */
  public static Cell choice(EnumValueDescriptor value) {
    return value.getNumber() == 0 ? BLANK : text(FieldValues.shortName(value));
  }

  public boolean isBlank() {
    return type == Content.BLANK;
  }
}
