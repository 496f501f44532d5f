package dev.holdfast.client;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.OrderServiceGrpc;
import dev.holdfast.v1.Write;
import io.grpc.MethodDescriptor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The request that creates, updates or deletes a record of any kind, found by the contract's names.
 */
final class WriteRequest<T extends Message> {
  private static final Pattern NAME =
      Pattern.compile("(?:(?<parent>.+)/)?(?<collection>[^/]+)/(?<id>[^/]+)");

  /** The service works out what differs from the version that the author saw. */
  private static final FieldMask EVERYTHING = FieldMask.newBuilder().addPaths("*").build();

  private final FieldDescriptor field;
  private final Message.Builder request;

  private WriteRequest(String verb, T record) {
    String kind = Records.kindOf(record);
    field = Write.getDescriptor().findFieldByName(verb + "_" + kind);
    checkArgument(field != null, "The service cannot %s a record of the kind %s.", verb, kind);
    request = Write.newBuilder().newBuilderForField(field);
  }

  static <T extends Message> WriteRequest<T> create(T record) {
    String kind = Records.kindOf(record);
    Matcher name = NAME.matcher(Records.nameOf(record));
    checkArgument(
        name.matches() && name.group("collection").equals(kind.replaceFirst(".*_", "") + "s"),
        "A new record needs a name that fits its kind, such as customers/ID for a customer.");
    WriteRequest<T> create =
        new WriteRequest<>("create", record)
            .with(kind, record)
            .with(kind + "_id", name.group("id"));
    return name.group("parent") == null ? create : create.with("parent", name.group("parent"));
  }

  /** Only a record that was read can lack a field because somebody has cleared it. */
  static <T extends Message> WriteRequest<T> update(T record) {
    return Records.wasRead(record) ? replace(record) : patch(record);
  }

  /** Sets every field, and clears those that the record lacks. */
  static <T extends Message> WriteRequest<T> replace(T record) {
    return patch(record).with("update_mask", EVERYTHING);
  }

  private static <T extends Message> WriteRequest<T> patch(T record) {
    return new WriteRequest<>("update", record).with(Records.kindOf(record), record);
  }

  static <T extends Message> WriteRequest<T> delete(T record) {
    return new WriteRequest<>("delete", record)
        .with("name", Records.nameOf(record))
        .with("version", Records.versionOf(record));
  }

  WriteRequest<T> merging() {
    return with("merge", true);
  }

  /** An update keeps the reservation, which its {@link Hold} releases. A delete ends it. */
  WriteRequest<T> under(Hold hold) {
    with("reservation_token", hold.token());
    return field.getName().startsWith("update") ? with("keep_reservation", true) : this;
  }

  Write toWrite() {
    return Write.newBuilder().setField(field, request.build()).build();
  }

  /** Calls the request's own method, which returns the record as saved. */
  @SuppressWarnings("unchecked") // Each such method returns the kind of record that it is given.
  T send(Sender sender) {
    String requestType = field.getMessageType().getName();
    MethodDescriptor<?, ?> method =
        Stream.of(
                CustomerServiceGrpc.getServiceDescriptor(), OrderServiceGrpc.getServiceDescriptor())
            .flatMap(service -> service.getMethods().stream())
            .filter(candidate -> requestType.equals(candidate.getBareMethodName() + "Request"))
            .findAny()
            .orElseThrow();
    return sender.send((MethodDescriptor<Message, T>) method, request.build());
  }

  private WriteRequest<T> with(String name, Object value) {
    checkArgument(
        field.getMessageType().findFieldByName(name) != null,
        "%s has no %s.",
        field.getName(),
        name);
    MessageFields.set(request, name, value);
    return this;
  }
}
