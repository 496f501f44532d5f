package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.common.base.CharMatcher;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.type.Money;
import dev.holdfast.adapters.cli.FieldValues;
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
    id = word(SheetColumn.ID).orElse("");
    if (id.isEmpty()) {
      faults.add(new RowFault(SheetColumn.ID.name(), "is required."));
    }
    version = parse(SheetColumn.VERSION, ParsedRow::versionOf).orElse(0L);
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

  /** The name of the row's record. */
  public String name() {
    return header.layout().collection() + "/" + id;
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

  /** The characters that the row's write takes, with the headings that it names. */
  public long length() {
    return header.line().length() + line.length();
  }

  public Cell cell(SheetColumn column) {
    return header.cell(line, column);
  }

  /** The cell to the right of this column's. */
  public Cell cellAfter(SheetColumn column) {
    return line.cell(header.position(column) + 1);
  }

  /** This row with other cells in some of its columns. */
  public ParsedRow with(Map<SheetColumn, Cell> others) {
    List<Cell> cells = new ArrayList<>(line.withWidth(header.line().filledWidth()).cells());
    others.forEach((column, cell) -> cells.set(header.position(column), cell));
    return new ParsedRow(header, new SheetLine(line.number(), cells), amounts);
  }

  /** The record that the row describes. Call it once: each cell that is unreadable adds a fault. */
  public Message read() {
    Layout layout = header.layout();
    Message.Builder record = layout.prototype().newBuilderForType();
    for (SheetColumn column : layout.columns()) {
      FieldDescriptor field = layout.field(column.field());
      value(column, field).ifPresent(value -> record.setField(field, value));
    }
    for (SheetColumn column : header.columns()) {
      if (column.key() != null && !cell(column).isBlank()) {
        FieldDescriptor map = layout.field(column.field());
        List<FieldDescriptor> parts = map.getMessageType().getFields();
        Message.Builder entry = record.newBuilderForField(map).setField(parts.get(0), column.key());
        record.addRepeatedField(map, entry.setField(parts.get(1), cell(column).text()).build());
      }
    }
    return record.build();
  }

  private Optional<?> value(SheetColumn column, FieldDescriptor field) {
    Map<String, String> references = header.layout().hints().references();
    return switch (column.form()) {
      case ID -> Optional.of(name());
      case VERSION -> Optional.of(version);
      case TEXT, MAP_ENTRY -> text(column);
      case WORD -> word(column);
      case REFERENCE -> word(column).map(other -> references.get(column.field()) + "/" + other);
      case AMOUNT ->
          money(column, header.layout().currencyOf(column)).map(money -> as(field, money));
      case CURRENCY -> Optional.empty(); // It is read with its amount.
      case ENUM -> parse(column, cell -> choiceOf(cell, field.getEnumType()));
    };
  }

  /** A dynamic message may have its own descriptor of Money, and holds values of that alone. */
  private Message as(FieldDescriptor field, Money money) {
    Message.Builder own = header.layout().prototype().newBuilderForType().newBuilderForField(field);
    money
        .getAllFields()
        .forEach(
            (part, value) ->
                own.setField(field.getMessageType().findFieldByNumber(part.getNumber()), value));
    return own.build();
  }

  private Optional<String> text(SheetColumn column) {
    return Optional.of(cell(column)).filter(cell -> !cell.isBlank()).map(Cell::text);
  }

  /** Text around which spaces mean nothing. */
  private Optional<String> word(SheetColumn column) {
    return text(column).map(CharMatcher.whitespace()::trimFrom).filter(word -> !word.isEmpty());
  }

  private <T> Optional<T> parse(SheetColumn column, Function<String, T> parser) {
    Optional<String> word = word(column);
    try {
      return word.map(parser);
    } catch (BadCellException e) {
      faults.add(
          new RowFault(column.name(), RowFault.quote(word.orElseThrow()) + " " + e.getMessage()));
      return Optional.empty();
    }
  }

  /** A currency beside a blank amount is ignored, so that emptying one cell clears the amount. */
  private Optional<Money> money(SheetColumn amount, SheetColumn code) {
    if (word(amount).isEmpty()) {
      return Optional.empty();
    }
    if (word(code).isEmpty()) {
      faults.add(new RowFault(code.name(), "is required beside an amount."));
    }
    boolean isNumber = cell(amount).type() == Cell.Content.NUMBER;
    return parse(code, ParsedRow::currencyOf)
        .flatMap(currency -> parse(amount, cell -> moneyOf(cell, isNumber, currency)));
  }

  private static EnumValueDescriptor choiceOf(String cell, EnumDescriptor type) {
    List<String> names = new ArrayList<>();
    for (EnumValueDescriptor choice : type.getValues()) {
      if (choice.getNumber() != 0) {
        String name = FieldValues.shortName(choice);
        if (cell.equalsIgnoreCase(name) || cell.equalsIgnoreCase(choice.getName())) {
          return choice;
        }
        names.add(name);
      }
    }
    throw new BadCellException(
        "is not " + String.join(", ", names).replaceFirst(", (\\w+)$", " or $1") + ".");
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
