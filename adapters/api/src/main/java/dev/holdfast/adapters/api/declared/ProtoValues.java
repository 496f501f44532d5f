package dev.holdfast.adapters.api.declared;

import com.google.common.primitives.UnsignedLong;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.values.CelByteString;
import dev.holdfast.adapters.api.message.WellKnown;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A field's value, as protobuf and as CEL hold it. */
final class ProtoValues {
  private ProtoValues() {}

  static Object fromCel(FieldDescriptor field, Object value) {
    return switch (field.getJavaType()) {
      case INT -> toInt((Number) value);
      case LONG -> ((Number) value).longValue();
      case FLOAT -> ((Number) value).floatValue();
      case ENUM -> field.getEnumType().findValueByNumberCreatingIfUnknown(toInt((Number) value));
      case BYTE_STRING -> ByteString.copyFrom(((CelByteString) value).toByteArray());
      default -> value instanceof Instant time ? WellKnown.message(time) : value;
    };
  }

  /** Takes a field's whole value, or one item of it. CEL converts what this leaves as it is. */
  static Object toCel(FieldDescriptor field, Object value) {
    if (value instanceof List<?> entries && field.isMapField()) {
      Map<Object, Object> map = new LinkedHashMap<>();
      entries.forEach(entry -> map.put(partOf((Message) entry, 1), partOf((Message) entry, 2)));
      return map;
    }
    if (value instanceof List<?> items) {
      return items.stream().map(item -> toCel(field, item)).toList();
    }
    return switch (field.getType()) {
      case UINT32, FIXED32 -> UnsignedLong.valueOf(Integer.toUnsignedLong((Integer) value));
      case UINT64, FIXED64 -> UnsignedLong.fromLongBits((Long) value);
      default -> value;
    };
  }

  private static Object partOf(Message entry, int number) {
    FieldDescriptor part = entry.getDescriptorForType().findFieldByNumber(number);
    return toCel(part, entry.getField(part));
  }

  private static int toInt(Number value) {
    long number = value.longValue();
    Report.check(
        value instanceof UnsignedLong ? number >>> 32 == 0 : number == (int) number,
        "a number grew too large");
    return (int) number;
  }
}
