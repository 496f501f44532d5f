package dev.holdfast.adapters.cli.spreadsheet.layout;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor.JavaType;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns of a kind of record, derived from its descriptor, and a record's cells in them. */
public final class Layout {
  /** Fields that every kind may have, and that only the service sets. */
  private static final Set<String> SHARED_FIELDS =
      Set.of(
          "name",
          "version",
          "create_time",
          "update_time",
          "updated_by",
          "delete_time",
          "reservation");

  private final String collection;
  private final Message prototype;
  private final LayoutHints hints;
  private final List<SheetColumn> columns =
      new ArrayList<>(List.of(SheetColumn.ID, SheetColumn.VERSION));
  private final List<String> maps = new ArrayList<>();

  /** The prototype is the kind's empty message, generated or dynamic. */
  public Layout(String collection, Message prototype, LayoutHints hints) {
    this.collection = collection;
    this.prototype = prototype;
    this.hints = hints;
    List<FieldDescriptor> fields = prototype.getDescriptorForType().getFields();
    boolean oneAmount = fields.stream().filter(Layout::isMoney).count() == 1;
    for (FieldDescriptor field : fields) {
      if (!SHARED_FIELDS.contains(field.getName())) {
        addColumns(field, oneAmount);
      }
    }
  }

  private void addColumns(FieldDescriptor field, boolean oneAmount) {
    String name = field.getName();
    if (field.isMapField()
        && field.getMessageType().getFields().stream().allMatch(Layout::isText)) {
      maps.add(name);
    } else if (isMoney(field)) {
      add(name, name, Form.AMOUNT);
      add(oneAmount ? "currency" : name + "_currency", name, Form.CURRENCY);
    } else if (!field.isRepeated() && field.getJavaType() == JavaType.ENUM) {
      add(name, name, Form.ENUM);
    } else if (hints.references().containsKey(name)) {
      add(name + "_id", name, Form.REFERENCE);
    } else {
      checkArgument(isText(field), "No column can hold the field %s.", field.getFullName());
      add(name, name, hints.trimmed().contains(name) ? Form.WORD : Form.TEXT);
    }
  }

  private void add(String name, String field, Form form) {
    columns.add(new SheetColumn(name, field, form, null));
  }

  private static boolean isText(FieldDescriptor field) {
    return !field.isRepeated() && field.getJavaType() == JavaType.STRING;
  }

  private static boolean isMoney(FieldDescriptor field) {
    return !field.isRepeated()
        && field.getJavaType() == JavaType.MESSAGE
        && FieldValues.isMoney(field.getMessageType());
  }

  /** The plural that starts its records' names. */
  public String collection() {
    return collection;
  }

  public Message prototype() {
    return prototype;
  }

  public LayoutHints hints() {
    return hints;
  }

  /** In the order of an export, without those of map entries. */
  public List<SheetColumn> columns() {
    return columns;
  }

  /** The map fields, which have a column for each key. */
  public List<String> maps() {
    return maps;
  }

  /** The column that holds an amount's currency. */
  SheetColumn currencyOf(SheetColumn amount) {
    return columns.get(columns.indexOf(amount) + 1);
  }

  private static Cell cell(Message record, SheetColumn column) {
    Object value = FieldValues.get(record, column.field());
    return switch (column.form()) {
      case ID, REFERENCE -> Cell.id((String) value);
      case VERSION -> Cell.number((Long) value);
      case TEXT, WORD -> Cell.textOrBlank((String) value);
      case AMOUNT -> Cell.amount(FieldValues.money((Message) value));
      case CURRENCY -> Cell.textOrBlank(FieldValues.money((Message) value).getCurrencyCode());
      case ENUM -> Cell.choice((EnumValueDescriptor) value);
      case MAP_ENTRY -> throw new IllegalArgumentException(column.name());
    };
  }

  /** The record's cells: those of {@link #columns}, and then its map entries in order of key. */
  public Map<SheetColumn, Cell> cells(Message record) {
    Map<SheetColumn, Cell> cells = new LinkedHashMap<>();
    columns.forEach(column -> cells.put(column, cell(record, column)));
    for (String map : maps) {
      FieldValues.entries(record, field(map))
          .forEach(
              (key, value) -> cells.put(SheetColumn.entry(map, key), Cell.text((String) value)));
    }
    return cells;
  }

  public FieldDescriptor field(String name) {
    return prototype.getDescriptorForType().findFieldByName(name);
  }
}
