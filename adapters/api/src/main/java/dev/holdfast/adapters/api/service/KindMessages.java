package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.holdfast.domain.record.Kind;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.v1.Record;
import java.util.List;
import java.util.function.Function;

/**
 * One kind of record on the wire. The rest follows from naming: the message {@code Order} travels
 * in fields named {@code order}, and is written by {@code CreateOrderRequest} and its like.
 *
 * @param prototype the kind's empty message
 * @param inputs the fields that callers may set
 * @param content makes a message of a typed value; name, version and the like are added to it
 */
record KindMessages<T, M extends Message>(
    Kind<T> kind, M prototype, List<FieldBinding<M>> inputs, Function<T, Message.Builder> content) {

  /** An import names every column of its file, and an export may have 10,000 for attributes. */
  private static final int MAX_PATHS = 10_100;

  /** The name of the fields that hold this kind's message. */
  String noun() {
    return Nouns.of(prototype.getDescriptorForType());
  }

  /** What the names start with that a create or list request is about. */
  String collection(Message request) {
    return RecordName.collection(kind, ProtoFields.text(request, "parent"));
  }

  M cast(Object message) {
    @SuppressWarnings("unchecked") // A message's class is final.
    Class<M> type = (Class<M>) prototype.getClass();
    return type.cast(message);
  }

  M message(RecordView record) {
    Revision revision = record.revision();
    Message.Builder message = content.apply(kind.read(revision.fields()));
    Timestamp updateTime = WellKnown.message(revision.updateTime());
    ProtoFields.set(message, "name", revision.name().value());
    ProtoFields.set(message, "version", revision.version().number());
    ProtoFields.set(message, "create_time", WellKnown.message(revision.createTime()));
    ProtoFields.set(message, "update_time", updateTime);
    ProtoFields.set(message, "updated_by", revision.updatedBy().name());
    ProtoFields.set(message, "author", revision.updatedBy().name());
    if (revision.deleted()) {
      ProtoFields.set(message, "delete_time", updateTime);
    }
    if (!record.reservationView().isVacant()) {
      ProtoFields.set(
          message, "reservation", Replies.reservation(revision.name(), record.reservationView()));
    }
    return cast(message.build());
  }

  Record record(RecordView record) {
    Record.Builder wrapped = Record.newBuilder();
    ProtoFields.set(wrapped, noun(), message(record));
    return wrapped.build();
  }

  /** What a message and a mask ask to set. With no paths, that is the fields present. */
  Patch patch(M message, List<String> paths, RequestValidator validator) {
    Patch.Builder patch = Patch.builder();
    RequestValidator fields = validator.in(noun());
    boolean all = paths.equals(List.of("*"));
    for (FieldBinding<M> input : inputs) {
      boolean named = all || paths.contains(input.path());
      if (named || paths.isEmpty()) {
        fields.attempt(input.path(), () -> input.read(message, named, patch));
      }
    }
    if (paths.size() > MAX_PATHS) {
      validator.require(false, "update_mask", "must have at most " + MAX_PATHS + " paths");
    } else if (!all) {
      paths.forEach(path -> readPart(message, path, patch, validator));
    }
    return patch.build();
  }

  private void readPart(M message, String path, Patch.Builder patch, RequestValidator validator) {
    String head = path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
    FieldBinding<M> input =
        inputs.stream().filter(i -> i.path().equals(head)).findAny().orElse(null);
    if (input == null) {
      // A field that is no input is output only, and is ignored.
      requireKnown(
          ProtoFields.field(prototype.getDescriptorForType(), head) != null, path, validator);
    } else if (!head.equals(path)) {
      validator
          .in(noun())
          .attempt(head, () -> requireKnown(input.readPart(message, path, patch), path, validator));
    }
  }

  private void requireKnown(boolean known, String path, RequestValidator validator) {
    if (!known) {
      List<String> settable = inputs.stream().map(FieldBinding::path).toList();
      validator.require(
          false,
          "update_mask",
          "names \"%s\", but takes \"*\" alone or some of %s"
              .formatted(Clip.to(80, path), settable));
    }
  }
}
