package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.common.base.CharMatcher;
import com.google.type.Money;
import dev.holdfast.adapters.cli.spreadsheet.cell.AmountReader;
import dev.holdfast.adapters.cli.spreadsheet.cell.BadCellException;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.client.Amounts;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A row's cells as values. A cell that is blank, or in no column of the file, has none. Nor has one
 * that cannot be read: it adds a fault, so that a row's faults are all reported at once.
 */
public final class ParsedRow {
  /** A data frame writes 3.0 in a column of numbers that has blanks. */
  private static final Pattern VERSION = Pattern.compile("([1-9][0-9]{0,17})(?:[.,]0{1,2})?");

  /** Gold and the test code have no minor unit, and are no currency to the service. */
  private static final Map<String, Currency> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .filter(currency -> currency.getDefaultFractionDigits() >= 0)
          .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Function.identity()));

  private final Header header;
  private final SheetLine line;
  private final AmountReader amounts;
  private final List<RowFault> faults = new ArrayList<>();
  private final String id;
  private final long version;
  private boolean refused;

  public ParsedRow(Header header, SheetLine line, AmountReader amounts) {
    this.header = header;
    this.line = line;
    this.amounts = amounts;
    id = word(Column.ID).orElse("");
    if (id.isEmpty()) {
      faults.add(new RowFault(Column.ID.name(), "is required."));
    }
    version = parse(Column.VERSION, ParsedRow::versionOf).orElse(0L);
    List<RowFault> unusable =
        header.columns().stream()
            .filter(column -> cell(column).type() == Cell.Content.UNUSABLE)
            .map(column -> new RowFault(column.name(), cell(column).text()))
            .toList();
    if (!unusable.isEmpty()) {
      refuse(unusable);
    }
  }

  /** The line on which the row starts. */
  public long number() {
    return line.number();
  }

  public String id() {
    return id;
  }

  /** The version that the author saw, or 0 for a new record. */
  public long version() {
    return version;
  }

  public List<RowFault> faults() {
    return faults;
  }

  /** Refuses the row for these faults alone, whatever else is wrong with it. */
  public void refuse(List<RowFault> causes) {
    refused = true;
    faults.clear();
    faults.addAll(causes);
  }

  public boolean isRefused() {
    return refused;
  }

  public Cell cell(Column column) {
    return header.cell(line, column.name());
  }

  /** The cell to the right of this column's. */
  public Cell cellAfter(Column column) {
    return line.cell(header.position(column) + 1);
  }

  /** This row with other cells in some of its columns. */
  public ParsedRow with(Map<Column, Cell> others) {
    List<Cell> cells = new ArrayList<>(line.withWidth(header.line().filledWidth()).cells());
    others.forEach((column, cell) -> cells.set(header.position(column), cell));
    return new ParsedRow(header, new SheetLine(line.number(), cells), amounts);
  }

  /** Free text, exactly as it stands. */
  public Optional<String> text(Column column) {
    return text(column.name());
  }

  private Optional<String> text(String column) {
    Cell cell = header.cell(line, column);
    return cell.isBlank() ? Optional.empty() : Optional.of(cell.text());
  }

  /** Text around which spaces mean nothing. */
  Optional<String> word(Column column) {
    return word(column.name());
  }

  private Optional<String> word(String column) {
    return text(column).map(CharMatcher.whitespace()::trimFrom).filter(word -> !word.isEmpty());
  }

  public <T> Optional<T> parse(Column column, Function<String, T> parser) {
    return parse(column.name(), parser);
  }

  private <T> Optional<T> parse(String column, Function<String, T> parser) {
    Optional<String> word = word(column);
    try {
      return word.map(parser);
    } catch (BadCellException e) {
      faults.add(new RowFault(column, RowFault.quote(word.orElseThrow()) + " " + e.getMessage()));
      return Optional.empty();
    }
  }

  /** A currency beside a blank amount is ignored, so that emptying one cell clears the amount. */
  Optional<Money> money(Column amount) {
    if (word(amount).isEmpty()) {
      return Optional.empty();
    }
    if (word(Column.CURRENCY).isEmpty()) {
      faults.add(new RowFault(Column.CURRENCY, "is required beside an amount."));
    }
    boolean isNumber = cell(amount).type() == Cell.Content.NUMBER;
    return parse(Column.CURRENCY, ParsedRow::currencyOf)
        .flatMap(currency -> parse(amount, cell -> moneyOf(cell, isNumber, currency)));
  }

  void forEachAttribute(BiConsumer<String, String> action) {
    for (Column column : header.columns()) {
      String key = column.key();
      if (key != null) {
        text(column).ifPresent(value -> action.accept(key, value));
      }
    }
  }

  private Money moneyOf(String cell, boolean isNumber, Currency currency) {
    try {
      return Amounts.of(amounts.read(cell, isNumber, currency), currency.getCurrencyCode());
    } catch (IllegalArgumentException e) {
      throw new BadCellException("is too large.");
    }
  }

  private static Currency currencyOf(String cell) {
    Currency currency = CURRENCIES.get(cell.toUpperCase(Locale.ROOT));
    if (currency == null) {
      throw new BadCellException("is not a currency code such as USD.");
    }
    return currency;
  }

  private static long versionOf(String cell) {
    Matcher version = VERSION.matcher(cell);
    if (!version.matches()) {
      throw new BadCellException(
          "is not a version. Keep the exported one, or leave it blank to create a record.");
    }
    return Long.parseLong(version.group(1));
  }
}
