package dev.holdfast.adapters.cli;

import com.google.common.base.CaseFormat;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.type.Money;
import dev.holdfast.client.Amounts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Reads the fields of a record of any kind, whether its class is generated or dynamic. */
public final class FieldValues {
  private FieldValues() {}

  /** For a terminal, by path, as in "email" and "attributes.branch". Absent fields are left out. */
  public static Map<String, String> printed(Message record) {
    Map<String, String> texts = new HashMap<>();
    for (FieldDescriptor field : record.getAllFields().keySet()) {
      if (field.isMapField()) {
        entries(record, field)
            .forEach((key, value) -> texts.put(field.getName() + "." + key, printed(value)));
      } else {
        texts.put(field.getName(), printed(record.getField(field)));
      }
    }
    return texts;
  }

  private static String printed(Object value) {
    if (value instanceof Message message && isMoney(message.getDescriptorForType())) {
      return Terminal.safe(Amounts.format(money(message)));
    }
    return value instanceof EnumValueDescriptor choice
        ? shortName(choice).toLowerCase(Locale.ROOT)
        : Terminal.quoted(value.toString());
  }

  public static Object get(Message message, String field) {
    return message.getField(message.getDescriptorForType().findFieldByName(field));
  }

  /** A map field's entries, in order of key. */
  public static Map<String, Object> entries(Message record, FieldDescriptor map) {
    Map<String, Object> entries = new TreeMap<>();
    for (Object entry : (List<?>) record.getField(map)) {
      entries.put(get((Message) entry, "key").toString(), get((Message) entry, "value"));
    }
    return entries;
  }

  public static boolean isMoney(Descriptor type) {
    return type.getFullName().equals(Money.getDescriptor().getFullName());
  }

  /** Copies by name, because a descriptor set brings its own descriptor of Money. */
  public static Money money(Message value) {
    return Money.newBuilder()
        .setCurrencyCode((String) get(value, "currency_code"))
        .setUnits((Long) get(value, "units"))
        .setNanos((Integer) get(value, "nanos"))
        .build();
  }

  /** PAID for PAYMENT_STATUS_PAID. */
  public static String shortName(EnumValueDescriptor choice) {
    String type =
        CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, choice.getType().getName());
    return choice.getName().replace(type + "_", "");
  }
}
