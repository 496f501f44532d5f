package dev.holdfast.client;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.MessageOrBuilder;
import dev.holdfast.v1.FieldOptions;
import dev.holdfast.v1.OptionsProto;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a kind's descriptor says of its top-level fields. */
public final class RecordFields {
  private static final Set<String> FILLED_IN =
      Set.of(
          "name",
          "version",
          "create_time",
          "update_time",
          "updated_by",
          "delete_time",
          "reservation");

  private RecordFields() {}

  /** Whether it is one that every kind may have, and that only the service sets. */
  public static boolean isFilledIn(FieldDescriptor field) {
    return FILLED_IN.contains(field.getName());
  }

  public static FieldOptions options(FieldDescriptor field) {
    // Through the interface, as protobuf 3 and 4 differ in the classes that have getExtension.
    MessageOrBuilder options = field.getOptions();
    return options.getField(OptionsProto.field.getDescriptor()) instanceof FieldOptions given
        ? given
        : FieldOptions.getDefaultInstance();
  }

  /** For a map or a keyed list, the field that tells its entries or items apart. */
  public static Optional<FieldDescriptor> key(FieldDescriptor field) {
    if (field.isMapField()) {
      return Optional.of(field.getMessageType().findFieldByNumber(1));
    }
    String key = options(field).getKey();
    return key.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(field.getMessageType().findFieldByName(key));
  }

  /** A field in which the edited record lacks a value, an entry or an item that the other has. */
  static Optional<String> lacking(Message edited, Message stored) {
    for (FieldDescriptor field : stored.getAllFields().keySet()) {
      if (!isFilledIn(field)
          && options(field).getComputed().isEmpty()
          && !covers(edited, stored, field)) {
        return Optional.of(field.getName());
      }
    }
    return stored.getUnknownFields().asMap().keySet().stream()
        .filter(number -> !edited.getUnknownFields().hasField(number))
        .map(number -> "the field " + number)
        .findFirst();
  }

  private static boolean covers(Message edited, Message stored, FieldDescriptor field) {
    if (!field.isRepeated()) {
      return field.getContainingOneof() == null
          ? edited.hasField(field)
          : edited.hasOneof(field.getContainingOneof());
    }
    return key(field)
        .map(key -> keys(edited, field, key).containsAll(keys(stored, field, key)))
        .orElse(edited.getRepeatedFieldCount(field) > 0);
  }

  private static Set<Object> keys(Message record, FieldDescriptor field, FieldDescriptor key) {
    Set<Object> keys = new HashSet<>();
    ((List<?>) record.getField(field)).forEach(item -> keys.add(((Message) item).getField(key)));
    return keys;
  }
}
