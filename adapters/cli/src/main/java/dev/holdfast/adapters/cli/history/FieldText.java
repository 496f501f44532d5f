package dev.holdfast.adapters.cli.history;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MapEntry;
import com.google.type.Money;
import dev.holdfast.adapters.cli.Terminal;
import dev.holdfast.client.Amounts;
import dev.holdfast.client.Records;
import dev.holdfast.v1.Record;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The values of a record of any kind, ready for a terminal. */
final class FieldText {
  private FieldText() {}

  /** By path, as in "email" and "attributes.branch". A field without a value is left out. */
  static Map<String, String> of(Record record) {
    Map<String, String> texts = new HashMap<>();
    Records.unwrap(record)
        .getAllFields()
        .forEach(
            (field, value) -> {
              if (field.isMapField()) {
                for (Object item : (List<?>) value) {
                  MapEntry<?, ?> entry = (MapEntry<?, ?>) item;
                  texts.put(field.getName() + "." + entry.getKey(), text(field, entry.getValue()));
                }
              } else {
                texts.put(field.getName(), text(field, value));
              }
            });
    return texts;
  }

  private static String text(FieldDescriptor field, Object value) {
    if (value instanceof Money money) {
      return Terminal.safe(Amounts.format(money));
    }
    if (value instanceof EnumValueDescriptor choice) {
      return choice.getName().toLowerCase(Locale.ROOT).replace(field.getName() + "_", "");
    }
    return Terminal.quoted(value.toString());
  }
}
