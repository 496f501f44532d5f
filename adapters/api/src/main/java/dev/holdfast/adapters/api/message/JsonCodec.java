package dev.holdfast.adapters.api.message;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.holdfast.domain.kind.Schema.Column;
import dev.holdfast.domain.record.InvalidValueException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The codecs of one declared kind. A nested message or a list is one JSON text, with fields in the
 * order of their numbers, keys sorted, and plain values spelt as they are at the top level.
 * Protobuf's own JSON would not do: it promises no stable text, and it changes some values.
 */
final class JsonCodec {
  private static final int DEEPEST = 32;

  /** The names are users' map keys too, so they may be long and are not worth remembering. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(RecordSize.MAX_BYTES).build())
          .build();

  private final Map<FieldDescriptor, ValueCodec> plain = new ConcurrentHashMap<>();

  /** For all of a field's value, be it a list. */
  ValueCodec whole(FieldDescriptor field) {
    return field.isRepeated() ? json(field, true) : each(field);
  }

  /** For a field's value, or for each of them if it is a list. */
  ValueCodec each(FieldDescriptor field) {
    return ValueCodec.isPlain(field)
        ? plain.computeIfAbsent(field, first -> ValueCodec.of(field).strict())
        : json(field, false);
  }

  private ValueCodec json(FieldDescriptor field, boolean list) {
    return new ValueCodec(
        Column.Type.JSON,
        value -> {
          StringWriter text = new StringWriter();
          try (JsonGenerator out = JSON.createGenerator(text)) {
            write(field, list, value, out, text.getBuffer(), 0);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return text.toString();
        },
        text -> {
          try (JsonParser in = JSON.createParser(text)) {
            in.nextToken();
            return read(field, list, in);
          } catch (IOException e) {
            throw misfit();
          }
        });
  }

  private void write(
      FieldDescriptor field,
      boolean many,
      Object value,
      JsonGenerator out,
      StringBuffer written,
      int depth)
      throws IOException {
    // Names make the text many times longer than the message, so it is measured as it grows.
    if (written.length() > RecordSize.MAX_BYTES) {
      throw RecordSize.tooLarge();
    }
    if (!many && ValueCodec.isPlain(field)) {
      writePlain(each(field), value, out);
      return;
    }
    if (!many && depth == DEEPEST) {
      throw new InvalidValueException("must be within " + DEEPEST + " levels of messages");
    }
    if (!many) {
      ValueCodec.requireDeclared((Message) value);
      out.writeStartObject();
      for (var part : ((Message) value).getAllFields().entrySet()) {
        FieldDescriptor inner = part.getKey();
        out.writeFieldName(inner.getName());
        try {
          write(inner, inner.isRepeated(), part.getValue(), out, written, depth + 1);
        } catch (InvalidValueException e) {
          throw e.within("." + inner.getName());
        }
      }
      out.writeEndObject();
    } else if (field.isMapField()) {
      out.writeStartObject();
      for (var entry : MapEntries.read(field, value, each(MapEntries.key(field))).entrySet()) {
        out.writeFieldName(entry.getKey());
        try {
          write(MapEntries.value(field), false, entry.getValue(), out, written, depth);
        } catch (InvalidValueException e) {
          throw e.within("." + entry.getKey());
        }
      }
      out.writeEndObject();
    } else {
      out.writeStartArray();
      List<?> items = (List<?>) value;
      for (int i = 0; i < items.size(); i++) {
        try {
          write(field, false, items.get(i), out, written, depth);
        } catch (InvalidValueException e) {
          throw e.within("[" + i + "]");
        }
      }
      out.writeEndArray();
    }
  }

  private static void writePlain(ValueCodec codec, Object value, JsonGenerator out)
      throws IOException {
    String text = codec.toText().apply(value);
    // JSON has no number for NaN or infinity.
    if (value instanceof Boolean
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      out.writeRawValue(text);
    } else {
      out.writeString(text);
    }
  }

  private Object read(FieldDescriptor field, boolean many, JsonParser in) throws IOException {
    if (!many) {
      if (!ValueCodec.isPlain(field)) {
        return readMessage(field.getMessageType(), in);
      }
      require(in.currentToken() != null && in.currentToken().isScalarValue());
      return each(field).toValue().apply(in.getText());
    }
    require(in.hasToken(field.isMapField() ? JsonToken.START_OBJECT : JsonToken.START_ARRAY));
    List<Object> items = new ArrayList<>();
    while (!in.nextToken().isStructEnd()) {
      if (field.isMapField()) {
        Object key = each(MapEntries.key(field)).toValue().apply(in.currentName());
        in.nextToken();
        Object value = read(MapEntries.value(field), false, in);
        items.add(MapEntries.entry(DynamicMessage.newBuilder(field.getMessageType()), key, value));
      } else {
        items.add(read(field, false, in));
      }
    }
    return items;
  }

  private Message readMessage(Descriptor type, JsonParser in) throws IOException {
    require(in.hasToken(JsonToken.START_OBJECT));
    Message.Builder message = DynamicMessage.newBuilder(type);
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      FieldDescriptor field = type.findFieldByName(in.currentName());
      if (field == null) {
        throw misfit();
      }
      in.nextToken();
      message.setField(field, read(field, field.isRepeated(), in));
    }
    return message.build();
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw misfit();
    }
  }

  private static InvalidValueException misfit() {
    return new InvalidValueException("must be JSON of the declared type");
  }
}
