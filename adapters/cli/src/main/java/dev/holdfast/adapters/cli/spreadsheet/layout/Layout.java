package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.ValueText;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn.Form;
import dev.holdfast.client.RecordFields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a kind of record, derived from its descriptor, and a record's cells in them. */
public final class Layout {
  private final String collection;
  private final Message prototype;
  private final LayoutHints hints;
  private final List<SheetColumn> columns = new ArrayList<>();
  private final ListMultimap<String, SheetColumn> keyed = LinkedListMultimap.create();
  private final Set<String> computed = new HashSet<>();

  /** Those that have a column. A descriptor's own search by name is slow. */
  private final Map<String, FieldDescriptor> fields = new LinkedHashMap<>();

  /** The prototype is the kind's empty message, generated or dynamic. */
  public Layout(String collection, Message prototype) {
    this.collection = collection;
    this.prototype = prototype;
    hints = LayoutHints.of(prototype.getDescriptorForType());
    for (SheetColumn column : ColumnPlan.of(prototype.getDescriptorForType(), hints)) {
      (column.key() == null ? columns : keyed.get(column.field())).add(column);
      fields.computeIfAbsent(column.field(), prototype.getDescriptorForType()::findFieldByName);
      if (!RecordFields.options(field(column.field())).getComputed().isEmpty()) {
        computed.add(column.field());
      }
    }
  }

  /** What its records' names start with, such as "customers" or "accounts/7/cards". */
  public String collection() {
    return collection;
  }

  /** A sheet's name has no slash, and at most 31 characters. */
  public String sheetName() {
    String plural = collection.substring(collection.lastIndexOf('/') + 1);
    return plural.substring(0, Math.min(plural.length(), 31));
  }

  public Message prototype() {
    return prototype;
  }

  public LayoutHints hints() {
    return hints;
  }

  /** In the order of an export, without those that have a key. */
  public List<SheetColumn> columns() {
    return columns;
  }

  /** The maps and keyed lists, which have columns for each key. */
  public Set<String> keyedFields() {
    return keyed.keySet();
  }

  /** The columns that each key of this field has. */
  List<SheetColumn> columnsPerKey(String field) {
    return keyed.get(field);
  }

  /** Whether the column is shown and never imported. */
  public boolean isComputed(SheetColumn column) {
    return computed.contains(column.field());
  }

  /** The column that holds an amount's currency, or a currency's amount. */
  SheetColumn partnerOf(SheetColumn column) {
    String key = column.key();
    SheetColumn partner =
        (key == null ? columns : keyed.get(column.field()))
            .stream()
                .filter(
                    other -> other.field().equals(column.field()) && other.form() != column.form())
                .filter(other -> other.parts().equals(column.parts()))
                .findAny()
                .orElseThrow();
    return key == null ? partner : partner.withKey(key);
  }

  /** The record's cells: those of {@link #columns}, and then those of each key that it has. */
  public Map<SheetColumn, Cell> cells(Message record) {
    RecordParts parts = new RecordParts(this, record);
    Map<SheetColumn, Cell> cells = new LinkedHashMap<>();
    columns.forEach(column -> cells.put(column, cell(column, parts.get(column))));
    keyedColumns(record).forEach(column -> cells.put(column, cell(column, parts.get(column))));
    return cells;
  }

  /** The columns of each key that the record has. */
  public List<SheetColumn> keyedColumns(Message record) {
    List<SheetColumn> found = new ArrayList<>();
    for (String field : keyedFields()) {
      for (String key : FieldValues.entries(record, field(field)).keySet()) {
        keyed.get(field).forEach(any -> found.add(any.withKey(key)));
      }
    }
    return found;
  }

  private Cell cell(SheetColumn column, @Nullable Object value) {
    if (value == null) {
      return column.form() == Form.VERSION ? Cell.number(0) : Cell.BLANK;
    }
    return switch (column.form()) {
      case ID -> Cell.id((String) value);
      case REFERENCE ->
          Cell.textOrBlank(((String) value).substring(((String) value).indexOf('/') + 1));
      case VERSION -> Cell.number((Long) value);
      case AMOUNT -> Cell.amount(FieldValues.money((Message) value));
      case CURRENCY -> Cell.textOrBlank(FieldValues.money((Message) value).getCurrencyCode());
      case NUMBER -> Cell.numberOrText(ValueText.of(valueField(column), value));
      default -> Cell.text(ValueText.of(valueField(column), value));
    };
  }

  public FieldDescriptor field(String name) {
    return requireNonNull(fields.get(name));
  }

  Collection<FieldDescriptor> shownFields() {
    return fields.values();
  }

  /** The field, however deep, whose value the column shows. */
  FieldDescriptor valueField(SheetColumn column) {
    if (!column.parts().isEmpty()) {
      return column.parts().get(column.parts().size() - 1);
    }
    FieldDescriptor field = field(column.field());
    return column.key() == null ? field : FieldValues.valueOf(field);
  }

  /** Whether a blank cell and the zero of the column's enum are one and the same. */
  public boolean zeroIsBlank(SheetColumn column) {
    return column.form() == Form.ENUM
        && column.key() == null
        && column.parts().isEmpty()
        && !valueField(column).hasPresence();
  }
}
