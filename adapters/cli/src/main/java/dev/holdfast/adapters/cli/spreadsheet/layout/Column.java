package dev.holdfast.adapters.cli.spreadsheet.layout;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file.
 *
 * @param path the field that it fills, as in an update mask
 * @param key the attribute that it holds, if any
 * @param numeric whether a workbook has numbers in it, and not text
 */
public record Column(String name, String path, @Nullable String key, boolean numeric) {
  public static final Column ID = of("id", "name");
  public static final Column VERSION = number("version");
  static final String CURRENCY = "currency";

  private static final String ATTRIBUTES = "attributes.";
  private static final Pattern QUOTED = Pattern.compile("`(.*)`", Pattern.DOTALL);

  static Column of(String field) {
    return of(field, field);
  }

  static Column of(String name, String path) {
    return new Column(name, path, null, false);
  }

  static Column number(String field) {
    return new Column(field, field, null, true);
  }

  static Column currencyOf(Column amount) {
    return of(CURRENCY, amount.path + ".currency_code");
  }

  /**
   * Backticks keep the spaces at a key's ends, which a header would lose, as a mask quotes keys.
   */
  public static Column attribute(String key) {
    boolean plain = key.equals(key.strip()) && !key.startsWith("`");
    String name = ATTRIBUTES + (plain ? key : "`" + key.replace("`", "``") + "`");
    return new Column(name, name, key, false);
  }

  /** The column for what follows "attributes." in a header. */
  static Column attributeWritten(String key) {
    Matcher quoted = QUOTED.matcher(key);
    return attribute(quoted.matches() ? quoted.group(1).replace("``", "`") : key);
  }

  /** Whether an update names this column's path in its mask. */
  public boolean isSetByUpdate() {
    return !equals(ID) && !equals(VERSION) && !name.equals(CURRENCY);
  }
}
