package dev.holdfast.adapters.api.message;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.MapField;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Patch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ties one of a kind's fields to its field in the kind's message. */
sealed interface FieldBinding {
  String path();

  /** Sets the field if the message has it. If not, a field that the mask names is cleared. */
  void read(Message message, boolean named, Patch.Builder patch);

  /** Reads a path below this field, or returns false if it has none such. */
  default boolean readPart(Message message, String path, Patch.Builder patch) {
    return false;
  }

  void write(Fields values, Message.Builder message);

  /** A field with one value. Empty text clears it. */
  record Single(Field<?> field, FieldDescriptor wire, ValueCodec codec) implements FieldBinding {
    @Override
    public String path() {
      return field.path();
    }

    @Override
    public void read(Message message, boolean named, Patch.Builder patch) {
      if (message.hasField(wire)) {
        patch.set(
            path(),
            field.accept(Strings.emptyToNull(codec.toText().apply(message.getField(wire)))));
      } else if (named) {
        patch.set(path(), field.accept(null));
      }
    }

    @Override
    public void write(Fields values, Message.Builder message) {
      String text = values.get(path());
      if (text != null) {
        message.setField(wire, codec.toValue().apply(text));
      }
    }
  }

  /** A map of text, whose keys a mask can name one by one. */
  record Entries(MapField field, FieldDescriptor wire) implements FieldBinding {
    @Override
    public String path() {
      return field.path();
    }

    @Override
    public void read(Message message, boolean named, Patch.Builder patch) {
      Map<String, String> given = new HashMap<>();
      entriesOf(message).forEach(entry -> given.put(part(entry, 0), part(entry, 1)));
      field.check().accept(given);
      if (named) {
        patch.empty(path());
      }
      given.forEach((key, value) -> patch.set(path() + '.' + key, value));
    }

    @Override
    public boolean readPart(Message message, String path, Patch.Builder patch) {
      String key = unquoted(path.substring(path().length() + 1));
      String value =
          entriesOf(message).stream()
              .filter(entry -> part(entry, 0).equals(key))
              .map(entry -> part(entry, 1))
              .findAny()
              .orElse(null);
      field.check().accept(Map.of(key, requireNonNullElse(value, "")));
      patch.set(path() + '.' + key, value);
      return true;
    }

    @Override
    public void write(Fields values, Message.Builder message) {
      List<FieldDescriptor> parts = wire.getMessageType().getFields();
      values
          .entriesOf(path())
          .forEach(
              (key, value) ->
                  message.addRepeatedField(
                      wire,
                      message
                          .newBuilderForField(wire)
                          .setField(parts.get(0), key)
                          .setField(parts.get(1), value)
                          .build()));
    }

    @SuppressWarnings("unchecked") // A map's entries are messages.
    private List<Message> entriesOf(Message message) {
      return (List<Message>) message.getField(wire);
    }

    private static String part(Message entry, int index) {
      return (String) entry.getField(entry.getDescriptorForType().findFieldByNumber(index + 1));
    }

    /** A mask may put a key in backticks, and then doubles those within it. */
    private static String unquoted(String key) {
      return key.length() > 1 && key.startsWith("`") && key.endsWith("`")
          ? key.substring(1, key.length() - 1).replace("``", "`")
          : key;
    }
  }
}
