package dev.holdfast.client;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.v1.Record;

/** What every {@link Record} has, whatever its kind. */
public final class Records {
  private Records() {}

  public static String name(Record record) {
    return nameOf(unwrap(record));
  }

  public static long version(Record record) {
    return versionOf(unwrap(record));
  }

  /** The customer, order or note inside. */
  public static Message unwrap(Record record) {
    FieldDescriptor kind =
        Record.getDescriptor().findFieldByNumber(record.getKindCase().getNumber());
    checkArgument(
        kind != null, "The record is empty, or of a kind that this client does not know.");
    return (Message) record.getField(kind);
  }

  static String nameOf(Message record) {
    return (String) MessageFields.get(record, "name");
  }

  static long versionOf(Message record) {
    return (Long) MessageFields.get(record, "version");
  }

  /** Only the service sets the time of creation, and it does so on every record that it sends. */
  static boolean wasRead(Message record) {
    return MessageFields.has(record, "create_time");
  }

  /** The kind as the contract's field names spell it, such as "order_note". */
  static String kindOf(Message record) {
    for (FieldDescriptor kind : Record.getDescriptor().getFields()) {
      if (kind.getMessageType().equals(record.getDescriptorForType())) {
        return kind.getName();
      }
    }
    throw new IllegalArgumentException(
        record.getDescriptorForType().getName() + " is not a kind of record.");
  }

  static <T> T as(Class<T> kind, String name, Object record) {
    checkArgument(kind.isInstance(record), "%s is another kind of record.", name);
    return kind.cast(record);
  }
}
