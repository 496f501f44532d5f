package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.common.base.CharMatcher;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.spreadsheet.cell.AmountReader;
import dev.holdfast.adapters.cli.spreadsheet.cell.BadCellException;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row's cells as values. A cell that is blank, or in no column of the file, has none. Nor has one
 * that cannot be read: it adds a fault, so that a row's faults are all reported at once.
 */
public final class ParsedRow {
  /** A data frame writes 3.0 in a column of numbers that has blanks. */
  private static final Pattern VERSION = Pattern.compile("([1-9][0-9]{0,17})(?:[.,]0{1,2})?");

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
        header.imported().stream()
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

  /** The record that the row describes. Call it once: each cell that is unreadable adds a fault. */
  public Message read() {
    Layout layout = header.layout();
    RecordParts record = new RecordParts(layout, layout.prototype());
    record.put(SheetColumn.ID, name());
    record.put(SheetColumn.VERSION, version);
    Map<List<?>, SheetColumn> chosen = new HashMap<>();
    for (SheetColumn column : header.imported()) {
      if (!cell(column).isBlank()) {
        value(column, layout.valueField(column))
            .filter(value -> isOnlyChoice(column, chosen))
            .ifPresent(value -> record.put(column, value));
      }
    }
    return record.build();
  }

  private Optional<?> value(SheetColumn column, FieldDescriptor field) {
    Layout layout = header.layout();
    Map<String, String> references = layout.hints().references();
    return switch (column.form()) {
      case ID, VERSION, CURRENCY -> Optional.empty(); // A currency is read with its amount.
      case TEXT -> text(column);
      case WORD -> word(column);
      case REFERENCE -> word(column).map(other -> references.get(column.field()) + "/" + other);
      case AMOUNT -> money(column, layout.partnerOf(column), field);
      case ENUM ->
          parse(
              column,
              cell -> CellValues.choice(cell, field.getEnumType(), !layout.zeroIsBlank(column)));
      case NUMBER ->
          parse(column, cell -> CellValues.number(field, cell, isNumber(column), amounts));
      case TRUTH -> parse(column, CellValues::truth);
      case BYTES ->
          word(column).isEmpty() ? Optional.of(ByteString.EMPTY) : parse(column, CellValues::bytes);
      case DATE -> parse(column, cell -> CellValues.date(field, cell));
      case TIMESTAMP -> parse(column, cell -> CellValues.timestamp(field, cell));
      case JSON -> parse(column, cell -> CellValues.json(field, cell));
    };
  }

  /** Of two members of a oneof, the second would silently replace the first. */
  private boolean isOnlyChoice(SheetColumn column, Map<List<?>, SheetColumn> chosen) {
    List<FieldDescriptor> path = path(column);
    for (int depth = 0; depth < path.size(); depth++) {
      OneofDescriptor oneof = path.get(depth).getRealContainingOneof();
      SheetColumn other =
          oneof == null
              ? null
              : chosen.putIfAbsent(
                  Arrays.asList(column.key(), path.subList(0, depth), oneof), column);
      if (other != null && !path(other).get(depth).equals(path.get(depth))) {
        faults.add(new RowFault(column.name(), "cannot go with " + other.name() + ". Empty one."));
        return false;
      }
    }
    return true;
  }

  private List<FieldDescriptor> path(SheetColumn column) {
    return Stream.concat(Stream.of(header.layout().field(column.field())), column.parts().stream())
        .toList();
  }

  private boolean isNumber(SheetColumn column) {
    return cell(column).type() == Cell.Content.NUMBER;
  }

  private Optional<String> text(SheetColumn column) {
    return Optional.of(cell(column)).filter(cell -> !cell.isBlank()).map(Cell::text);
  }

  /** Text around which spaces mean nothing. */
  private Optional<String> word(SheetColumn column) {
    return text(column).map(CharMatcher.whitespace()::trimFrom).filter(word -> !word.isEmpty());
  }

  private <T> Optional<T> parse(SheetColumn column, Function<String, @Nullable T> parser) {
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
  private Optional<Message> money(SheetColumn amount, SheetColumn code, FieldDescriptor field) {
    if (word(amount).isEmpty()) {
      return Optional.empty();
    }
    if (word(code).isEmpty()) {
      faults.add(new RowFault(code.name(), "is required beside an amount."));
    }
    return parse(code, CellValues::currency)
        .flatMap(
            currency ->
                parse(
                    amount,
                    cell ->
                        CellValues.money(
                            field, amounts.read(cell, isNumber(amount), currency), currency)));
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
