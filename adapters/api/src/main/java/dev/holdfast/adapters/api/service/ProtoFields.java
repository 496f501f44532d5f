package dev.holdfast.adapters.api.service;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and sets the fields that all kinds' messages share, by their conventional names. */
final class ProtoFields {
  private static final Map<Descriptor, Map<String, FieldDescriptor>> FIELDS =
      new ConcurrentHashMap<>();

  private ProtoFields() {}

  /** Empty if the message has no such field. */
  static String text(Message message, String name) {
    return get(message, name, String.class, "");
  }

  static boolean flag(Message message, String name) {
    return get(message, name, Boolean.class, false);
  }

  static long number(Message message, String name) {
    return get(message, name, Number.class, 0).longValue();
  }

  static <T> T get(Message message, String name, Class<T> type, T fallback) {
    FieldDescriptor field = field(message.getDescriptorForType(), name);
    return field == null ? fallback : type.cast(message.getField(field));
  }

  /** Does nothing if the message has no such field. */
  static void set(Message.Builder message, String name, Object value) {
    FieldDescriptor field = field(message.getDescriptorForType(), name);
    if (field != null) {
      message.setField(field, value);
    }
  }

  static @Nullable FieldDescriptor field(Descriptor type, String name) {
    return FIELDS
        .computeIfAbsent(
            type,
            first ->
                first.getFields().stream()
                    .collect(Collectors.toMap(FieldDescriptor::getName, field -> field)))
        .get(name);
  }
}
