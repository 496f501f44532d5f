package dev.holdfast.adapters.api.message;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Protobuf's reflection shows a map as a list of messages, each with a key and a value. */
final class MapEntries {
  private MapEntries() {}

  static FieldDescriptor key(FieldDescriptor map) {
    return map.getMessageType().getFields().get(0);
  }

  static FieldDescriptor value(FieldDescriptor map) {
    return map.getMessageType().getFields().get(1);
  }

  /** The values by the text of their keys. Of two with one key the last counts, as in protobuf. */
  static SortedMap<String, Object> read(FieldDescriptor map, Object entries, ValueCodec keys) {
    SortedMap<String, Object> values = new TreeMap<>();
    FieldDescriptor key = key(map);
    FieldDescriptor value = value(map);
    for (Object each : (List<?>) entries) {
      Message entry = (Message) each;
      ValueCodec.requireDeclared(entry);
      values.put(keys.toText().apply(entry.getField(key)), entry.getField(value));
    }
    return values;
  }

  static Message entry(Message.Builder empty, Object key, Object value) {
    List<FieldDescriptor> parts = empty.getDescriptorForType().getFields();
    return empty.setField(parts.get(0), key).setField(parts.get(1), value).build();
  }
}
