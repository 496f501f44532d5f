package dev.holdfast.bootstrap.cli.csv;

import com.google.type.Money;
import dev.holdfast.client.Amounts;

/** One cell, free of any file format's marks and escapes. */
record Cell(String text, Type type) {
  static final Cell BLANK = new Cell("", Type.BLANK);

  enum Type {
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

  static Cell text(String text) {
    return new Cell(text, Type.TEXT);
  }

  /** For a field in which empty text is no value. */
  static Cell textOrBlank(String text) {
    return text.isEmpty() ? BLANK : text(text);
  }

  static Cell id(String name) {
    return textOrBlank(name.substring(name.indexOf('/') + 1));
  }

  static Cell number(long number) {
    return new Cell(Long.toString(number), Type.NUMBER);
  }

  static Cell amount(Money money) {
    return money.getCurrencyCode().isEmpty()
        ? BLANK
        : new Cell(Amounts.decimal(money).toPlainString(), Type.NUMBER);
  }

  boolean isBlank() {
    return type == Type.BLANK;
  }
}
