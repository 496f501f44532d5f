package dev.holdfast.bootstrap.cli.csv;

import com.google.type.Money;
import dev.holdfast.client.Amounts;

/** Values as an export writes them. A value that is absent leaves its cell blank. */
final class Cells {
  private Cells() {}

  static String id(String name) {
    return text(name.substring(name.indexOf('/') + 1));
  }

  /** For a field in which empty text is no value. */
  static String text(String text) {
    return text.isEmpty() ? "" : TextCell.write(text);
  }

  static String amount(Money money) {
    return money.getCurrencyCode().isEmpty() ? "" : Amounts.decimal(money).toPlainString();
  }
}
