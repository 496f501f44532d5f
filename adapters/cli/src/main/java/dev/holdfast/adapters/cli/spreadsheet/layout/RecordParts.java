package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor.JavaType;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.ValueText;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record taken apart into fields, entries and items, so that a column reaches its value. */
public final class RecordParts {
  /** What a mask can name. */
  private record Part(String field, @Nullable String key) {
    Part(SheetColumn column) {
      this(column.field(), column.key());
    }
  }

  private final Layout layout;

  /** A list's items are in order, and without their keys. */
  private final Map<Part, Object> values = new LinkedHashMap<>();

  RecordParts(Layout layout, Message record) {
    this.layout = layout;
    for (FieldDescriptor field : layout.shownFields()) {
      String name = field.getName();
      if (layout.keyedFields().contains(name)) {
        FieldValues.entries(record, field)
            .forEach((key, item) -> values.put(new Part(name, key), bare(field, item)));
      } else if (field.isRepeated() ? shows(record, field) : record.hasField(field)) {
        values.put(new Part(name, null), record.getField(field));
      }
    }
  }

  /**
   * The fields, entries and items that these columns are in, with the row's values in those columns
   * and the stored ones in all others. So one cell of an address changes no other part of it.
   */
  public static Message edited(
      Layout layout, Message stored, Message row, Collection<SheetColumn> changed) {
    RecordParts edited = new RecordParts(layout, stored);
    RecordParts given = new RecordParts(layout, row);
    Set<Part> touched = changed.stream().map(Part::new).collect(toSet());
    edited.values.keySet().retainAll(touched);
    List.of(SheetColumn.ID, SheetColumn.VERSION).forEach(own -> edited.put(own, given.get(own)));
    // Clearing comes last, or an item that is empty for a moment would lose its place.
    changed.stream()
        .filter(each -> given.get(each) != null)
        .forEach(each -> edited.put(each, given.get(each)));
    changed.stream()
        .filter(each -> given.get(each) == null)
        .forEach(each -> edited.put(each, null));
    return edited.build();
  }

  private static Object bare(FieldDescriptor field, Object item) {
    return field.isMapField()
        ? item
        : ((Message) item).toBuilder().clearField(keyOf(field)).build();
  }

  private static FieldDescriptor keyOf(FieldDescriptor field) {
    return requireNonNull(ColumnPlan.keyOf(field));
  }

  @Nullable Object get(SheetColumn column) {
    Object value = values.get(new Part(column));
    for (FieldDescriptor part : column.parts()) {
      value = value instanceof Message holder && shows(holder, part) ? holder.getField(part) : null;
    }
    return value;
  }

  /** Where a field cannot be absent, its zero is shown, though not its empty text. */
  private static boolean shows(Message holder, FieldDescriptor field) {
    if (field.isRepeated()) {
      return holder.getRepeatedFieldCount(field) > 0;
    }
    boolean text =
        field.getJavaType() == JavaType.STRING || field.getJavaType() == JavaType.BYTE_STRING;
    return holder.hasField(field) || !(field.hasPresence() || text);
  }

  /** Null clears, and then a message in which nothing is left goes too. */
  void put(SheetColumn column, @Nullable Object value) {
    values.compute(new Part(column), (part, old) -> with(old, column.parts(), value));
  }

  private static @Nullable Object with(
      @Nullable Object old, List<FieldDescriptor> path, @Nullable Object value) {
    if (path.isEmpty()) {
      return value;
    }
    FieldDescriptor field = path.get(0);
    Message holder =
        old == null ? DynamicMessage.getDefaultInstance(field.getContainingType()) : (Message) old;
    Object inner =
        with(
            shows(holder, field) ? holder.getField(field) : null,
            path.subList(1, path.size()),
            value);
    if (inner != null) {
      return holder.toBuilder().setField(field, inner).buildPartial();
    }
    Message left = holder.toBuilder().clearField(field).buildPartial();
    return left.getSerializedSize() == 0 ? null : left;
  }

  Message build() {
    Message.Builder record = layout.prototype().newBuilderForType();
    values.forEach(
        (part, value) -> {
          FieldDescriptor field = layout.field(part.field);
          if (part.key == null) {
            record.setField(field, value);
            return;
          }
          Message.Builder item = record.newBuilderForField(field);
          if (field.isMapField()) {
            item.setField(FieldValues.valueOf(field), value);
          } else {
            item.mergeFrom((Message) value);
          }
          item.setField(keyOf(field), key(field, part.key));
          record.addRepeatedField(field, item.buildPartial());
        });
    return record.buildPartial();
  }

  private static Object key(FieldDescriptor field, String text) {
    FieldDescriptor key = keyOf(field);
    return key.getJavaType() == JavaType.STRING ? text : CellValues.key(key, text);
  }

  /** A key in its one spelling, such as 7 for 007. It throws if the field can have no such key. */
  static String canonicalKey(FieldDescriptor field, String text) {
    return ValueText.of(keyOf(field), key(field, text));
  }
}
