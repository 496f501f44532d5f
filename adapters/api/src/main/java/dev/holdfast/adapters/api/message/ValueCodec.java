package dev.holdfast.adapters.api.message;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.CaseFormat;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import com.google.type.Date;
import dev.holdfast.adapters.api.error.Clip;
import dev.holdfast.domain.kind.Schema.Column;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Money;
import dev.holdfast.domain.record.Text;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value between its field in a message and the text that is stored. Equal values have equal
 * texts. Both ways throw {@link InvalidValueException}.
 */
record ValueCodec(
    Column.Type type, Function<Object, String> toText, Function<String, Object> toValue) {
  /** The messages that are stored as plain text, by their full names. */
  static final Map<String, Descriptor> PLAIN_MESSAGES =
      Stream.of(
              com.google.type.Money.getDescriptor(),
              Date.getDescriptor(),
              Timestamp.getDescriptor())
          .collect(Collectors.toUnmodifiableMap(Descriptor::getFullName, type -> type));

  static boolean isPlain(FieldDescriptor field) {
    return field.getJavaType() != FieldDescriptor.JavaType.MESSAGE
        || PLAIN_MESSAGES.containsKey(field.getMessageType().getFullName());
  }

  /** For a plain field's value, or for each of them if it is a list. */
  static ValueCodec of(FieldDescriptor field) {
    return switch (field.getType()) {
      case STRING -> new ValueCodec(Column.Type.TEXT, String.class::cast, text -> text);
      case BYTES ->
          parsing(
              Column.Type.TEXT,
              "must be base64",
              value -> Base64.getEncoder().encodeToString(((ByteString) value).toByteArray()),
              text -> ByteString.copyFrom(Base64.getDecoder().decode(text)));
      case BOOL -> new ValueCodec(Column.Type.BOOLEAN, Object::toString, ValueCodec::truth);
      case INT32, SINT32, SFIXED32 -> number(Object::toString, Integer::valueOf);
      case INT64, SINT64, SFIXED64 -> number(Object::toString, Long::valueOf);
      case UINT32, FIXED32 ->
          number(value -> Integer.toUnsignedString((Integer) value), Integer::parseUnsignedInt);
      case UINT64, FIXED64 ->
          number(value -> Long.toUnsignedString((Long) value), Long::parseUnsignedLong);
      // The JDK's own digits differ between its releases, and Jackson's do not.
      case FLOAT -> number(value -> NumberOutput.toString((Float) value, true), Float::valueOf);
      case DOUBLE -> number(value -> NumberOutput.toString((Double) value, true), Double::valueOf);
      case ENUM -> ofEnum(field);
      case MESSAGE, GROUP -> ofMessage(field.getMessageType());
    };
  }

  /** Also refuses what cannot be stored, which the fields of a built-in kind do themselves. */
  ValueCodec strict() {
    return new ValueCodec(
        type,
        value -> {
          if (value instanceof Message message) {
            requireDeclared(message);
          } else if (value instanceof String text) {
            Text.upTo(Integer.MAX_VALUE, text);
          }
          return toText.apply(value);
        },
        toValue);
  }

  /** The stored text of a value that a person wrote, such as {@code 5.00 USD} for {@code 5 USD}. */
  String canonical(String text) {
    return toText.apply(toValue.apply(type == Column.Type.TEXT ? text : Text.upTo(100, text)));
  }

  static void requireDeclared(Message message) {
    if (!message.getUnknownFields().isEmpty()) {
      throw new InvalidValueException(
          "has a field with the number %d that %s does not declare"
              .formatted(
                  message.getUnknownFields().asMap().keySet().iterator().next(),
                  message.getDescriptorForType().getFullName()));
    }
  }

  /** PAYMENT_STATUS_PAID is stored as PAID. */
  static String storedName(EnumValueDescriptor value) {
    String prefix =
        CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, value.getType().getName()) + "_";
    return value.getName().substring(value.getName().startsWith(prefix) ? prefix.length() : 0);
  }

  private static ValueCodec ofEnum(FieldDescriptor field) {
    EnumDescriptor type = field.getEnumType();
    Map<Integer, String> names = new LinkedHashMap<>();
    Map<String, EnumValueDescriptor> values = new HashMap<>();
    for (EnumValueDescriptor value : type.getValues()) {
      names.putIfAbsent(value.getNumber(), storedName(value));
      values.putIfAbsent(value.getName(), value);
      values.put(storedName(value), value);
    }
    // Without presence, the first value stands for none.
    var choices = names.values().stream().skip(field.hasPresence() || field.isRepeated() ? 0 : 1);
    String problem = "must be one of " + Clip.to(300, choices.toList().toString());
    return new ValueCodec(
        Column.Type.TEXT,
        value -> known(names.get(((EnumValueDescriptor) value).getNumber()), problem),
        text -> type.findValueByNumber(known(values.get(text), problem).getNumber()));
  }

  private static ValueCodec ofMessage(Descriptor type) {
    return switch (type.getFullName()) {
      case "google.type.Money" ->
          parsing(
              Column.Type.MONEY,
              "must be an amount, such as 5.00 USD",
              value -> WellKnown.money((Message) value).toString(),
              text -> WellKnown.as(type, WellKnown.message(Money.parse(text))));
      case "google.type.Date" ->
          parsing(
              Column.Type.DATE,
              "must be a date, such as 1980-02-28",
              value -> WellKnown.date((Message) value).toString(),
              text -> WellKnown.as(type, WellKnown.message(LocalDate.parse(text))));
      case "google.protobuf.Timestamp" ->
          parsing(
              Column.Type.TIME,
              "must be a time, such as 1980-02-28T09:30:00Z",
              value ->
                  WellKnown.time(WellKnown.as(Timestamp.getDefaultInstance(), (Message) value))
                      .toString(),
              text -> WellKnown.as(type, WellKnown.message(Instant.parse(text))));
      default -> throw new IllegalArgumentException(type.getFullName() + " has no plain text");
    };
  }

  private static ValueCodec number(
      Function<Object, String> toText, Function<String, Object> parse) {
    return parsing(Column.Type.NUMBER, "must be a number of the field's type", toText, parse);
  }

  /** A parser's own exception would repeat the text. */
  private static ValueCodec parsing(
      Column.Type type,
      String problem,
      Function<Object, String> toText,
      Function<String, Object> parse) {
    return new ValueCodec(
        type,
        toText,
        text -> {
          try {
            return parse.apply(text);
          } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
            throw new InvalidValueException(problem);
          }
        });
  }

  private static Boolean truth(String text) {
    if (!text.equals("true") && !text.equals("false")) {
      throw new InvalidValueException("must be true or false");
    }
    return text.equals("true");
  }

  private static <T> T known(@Nullable T found, String problem) {
    if (found == null) {
      throw new InvalidValueException(problem);
    }
    return found;
  }
}
