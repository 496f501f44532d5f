package dev.holdfast.adapters.api.message;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.holdfast.v1.OptionsProto;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Makes up declarations and their values, with a liking for awkward ones. */
record Generator(Random random) {
  private static final List<String> KEYS =
      List.of(
          "string",
          "int32",
          "uint32",
          "sint32",
          "fixed32",
          "sfixed32",
          "int64",
          "uint64",
          "sint64",
          "fixed64",
          "sfixed64",
          "bool");
  private static final List<String> OTHERS =
      List.of(
          "string",
          "bytes",
          "float",
          "double",
          "Colour",
          "google.type.Money",
          "google.type.Date",
          "google.protobuf.Timestamp",
          "Part",
          "Part",
          "Piece");
  private static final List<String> TEXTS =
      List.of(
          "", " ", "a", "a.b", ".", "/", "`", "`a`", "*", "\"\\", "a\nb", "\t\r", "é😀", "null",
          "{}", "01");

  TestFile declaration() {
    TestFile file =
        new TestFile().enumeration("Colour", "COLOUR_UNSPECIFIED", "COLOUR_RED", "GREEN");
    addFields(file, true);
    addFields(file.message("Part").field(one(List.of("string", "uint64", "Colour")), "id"), false);
    addFields(file.message("Piece"), false);
    return file;
  }

  private void addFields(TestFile file, boolean top) {
    for (int i = 0, count = 1 + random.nextInt(top ? 12 : 5); i < count; i++) {
      String type = one(random.nextInt(3) == 0 ? KEYS : OTHERS);
      String name = "f" + i;
      // A group that has a field's name must not be taken for that field.
      String group = top && random.nextInt(5) == 0 ? "merge_group: 'f1' " : "";
      switch (random.nextInt(6)) {
        case 0 -> file.list(type, name);
        case 1 -> file.map(one(random.nextBoolean() ? KEYS : List.of("string")), type, name);
        case 2 -> file.field(type, name).in("choice" + i / 6);
        case 3 -> {
          if (top) {
            file.list("Part", name);
            group += "key: 'id'";
          } else {
            file.field(type, name);
          }
        }
        default -> file.optional(type, name);
      }
      if (!group.isEmpty()) {
        file.with(group);
      }
    }
  }

  Message message(Descriptor type, int depth) {
    Message.Builder message = DynamicMessage.newBuilder(type);
    for (FieldDescriptor field : type.getFields()) {
      if (!Output.BY_NAME.containsKey(field.getName()) && random.nextInt(4) > depth) {
        set(message, field, depth);
      }
    }
    return message.build();
  }

  /** Changes a few fields. Of a map or a keyed list it adds, drops, changes or moves one part. */
  Message edit(Message base) {
    Message.Builder message = base.toBuilder();
    List<FieldDescriptor> fields = base.getDescriptorForType().getFields();
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      FieldDescriptor field = one(fields.subList(2, fields.size()));
      if (field.isRepeated()) {
        List<Object> items = new ArrayList<>((List<?>) message.build().getField(field));
        Object taken =
            items.isEmpty() || random.nextBoolean()
                ? null
                : items.remove(random.nextInt(items.size()));
        if (taken == null || random.nextBoolean()) {
          items.add(random.nextInt(items.size() + 1), taken == null ? item(field, 0) : taken);
        }
        message.setField(field, distinct(field, items));
      } else if (random.nextInt(4) == 0) {
        message.clearField(field);
      } else {
        set(message, field, 0);
      }
    }
    return message.build();
  }

  static boolean isKeyed(FieldDescriptor field) {
    return !field.getOptions().getExtension(OptionsProto.field).getKey().isEmpty();
  }

  /** An entry's key and an item's are both their first field. */
  static Object keyOf(Object part) {
    Message message = (Message) part;
    return message.getField(message.getDescriptorForType().getFields().get(0));
  }

  private void set(Message.Builder message, FieldDescriptor field, int depth) {
    message.setField(
        field,
        field.isRepeated()
            ? distinct(
                field,
                Stream.generate(() -> item(field, depth)).limit(random.nextInt(5 - depth)).toList())
            : value(field, depth));
  }

  private static List<Object> distinct(FieldDescriptor field, List<Object> items) {
    Set<Object> keys = new HashSet<>();
    return field.isMapField() || isKeyed(field)
        ? items.stream().filter(item -> keys.add(keyOf(item))).toList()
        : items;
  }

  private Object item(FieldDescriptor field, int depth) {
    if (field.isMapField()) {
      return MapEntries.entry(
          DynamicMessage.newBuilder(field.getMessageType()),
          value(MapEntries.key(field), depth),
          value(MapEntries.value(field), depth));
    }
    Object item = value(field, depth);
    if (isKeyed(field)
        && keyOf(item) instanceof String key
        && (key.isEmpty() || key.contains("\n"))) {
      return item(field, depth);
    }
    return item;
  }

  private Object value(FieldDescriptor field, int depth) {
    return switch (field.getJavaType()) {
      case INT -> one(List.of(0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, random.nextInt()));
      case LONG -> one(List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong()));
      case FLOAT ->
          one(
              List.of(
                  0f,
                  -0f,
                  Float.NaN,
                  Float.NEGATIVE_INFINITY,
                  Float.MIN_VALUE,
                  Float.intBitsToFloat(random.nextInt())));
      case DOUBLE ->
          one(
              List.of(
                  0d,
                  -0d,
                  Double.NaN,
                  Double.POSITIVE_INFINITY,
                  Double.MAX_VALUE,
                  Double.longBitsToDouble(random.nextLong())));
      case BOOLEAN -> random.nextBoolean();
      case STRING -> one(TEXTS);
      case BYTE_STRING -> ByteString.fromHex(one(List.of("", "00", "fffe", "fbff00")));
      case ENUM -> one(field.getEnumType().getValues());
      case MESSAGE -> nested(field.getMessageType(), depth);
    };
  }

  private Message nested(Descriptor type, int depth) {
    int sign = random.nextInt(3) - 1;
    return switch (type.getName()) {
      case "Money" ->
          com.google.type.Money.newBuilder()
              .setCurrencyCode(one(List.of("USD", "KWD")))
              .setUnits(sign * one(List.of(0L, 5L, Long.MAX_VALUE)))
              .setNanos(sign * random.nextInt(100) * 10_000_000)
              .build();
      case "Date" -> WellKnown.message(LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059)));
      case "Timestamp" ->
          Timestamp.newBuilder()
              .setSeconds(
                  one(List.of(0L, -62_135_596_800L, 253_402_300_799L, (long) random.nextInt())))
              .setNanos(one(List.of(0, 1, 500_000_000, 999_999_999)))
              .build();
      default -> message(type, depth + 1);
    };
  }

  private <T> T one(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
