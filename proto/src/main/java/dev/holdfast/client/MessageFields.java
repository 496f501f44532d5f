package dev.holdfast.client;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.MessageOrBuilder;

/** Fields by name, for those that every record or every request of one sort has. */
final class MessageFields {
  private MessageFields() {}

  static Object get(MessageOrBuilder message, String field) {
    return message.getField(message.getDescriptorForType().findFieldByName(field));
  }

  static boolean has(MessageOrBuilder message, String field) {
    FieldDescriptor declared = message.getDescriptorForType().findFieldByName(field);
    return declared != null && message.hasField(declared);
  }

  static Message.Builder set(Message.Builder message, String field, Object value) {
    return message.setField(message.getDescriptorForType().findFieldByName(field), value);
  }
}
