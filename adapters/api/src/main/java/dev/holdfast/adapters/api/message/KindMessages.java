package dev.holdfast.adapters.api.message;

import com.google.common.base.CaseFormat;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.holdfast.adapters.api.error.Clip;
import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Schema;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.state.RecordView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind of record on the wire, worked out from its message's descriptor. The message {@code
 * Order} travels in fields named {@code order}, and is written by {@code CreateOrderRequest} and
 * its like.
 */
public final class KindMessages implements Schema {
  /** An import names every column of its file, and an export may have 10,000 for attributes. */
  private static final int MAX_PATHS = 10_100;

  /** What Holdfast fills in, where the message has a field for it. Null is for nothing. */
  private static final Map<String, Output> OUTPUTS =
      Map.of(
          "name", record -> record.revision().name().value(),
          "version", record -> record.revision().version().number(),
          "create_time", record -> WellKnown.message(record.revision().createTime()),
          "update_time", record -> WellKnown.message(record.revision().updateTime()),
          "updated_by", record -> record.revision().updatedBy().name(),
          "author", record -> record.revision().updatedBy().name(),
          "delete_time",
              record ->
                  record.revision().deleted()
                      ? WellKnown.message(record.revision().updateTime())
                      : null,
          "reservation",
              record -> record.reservationView().isVacant() ? null : Replies.reservation(record));

  private interface Output {
    @Nullable Object of(RecordView record);
  }

  private final Kind kind;
  private final Message prototype;
  private final String noun;
  private final Map<String, FieldBinding> inputs = new LinkedHashMap<>();
  private final Map<FieldDescriptor, Output> outputs = new LinkedHashMap<>();

  public KindMessages(Kind kind, Message prototype) {
    this.kind = kind;
    this.prototype = prototype;
    noun = CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, type().getName());
    ProtoFields fields = new ProtoFields(type());
    for (Field<?> field : kind.fields()) {
      FieldDescriptor wire = fields.required(field.path());
      inputs.put(field.path(), new FieldBinding.Single(field, wire, ValueCodec.of(wire)));
    }
    kind.maps()
        .forEach(
            map ->
                inputs.put(map.path(), new FieldBinding.Entries(map, fields.required(map.path()))));
    List.of("name", "version").forEach(fields::required);
    OUTPUTS.forEach(
        (name, output) ->
            Optional.ofNullable(inputs.containsKey(name) ? null : fields.optional(name))
                .ifPresent(field -> outputs.put(field, output)));
    fields.requireNoOther();
  }

  /** Every kind in a catalog has its messages as its schema. */
  public static KindMessages of(Kind kind) {
    return (KindMessages) kind.schema();
  }

  /** Without its rules and relations, which only the catalog's kind has in full. */
  public Kind kind() {
    return kind;
  }

  public Descriptor type() {
    return prototype.getDescriptorForType();
  }

  /** The name of the fields that hold this kind's message. */
  public String noun() {
    return noun;
  }

  public Message message(RecordView record) {
    Message.Builder message = prototype.newBuilderForType();
    inputs.values().forEach(input -> input.write(record.revision().fields(), message));
    outputs.forEach(
        (field, output) ->
            Optional.ofNullable(output.of(record))
                .ifPresent(value -> message.setField(field, value)));
    return message.build();
  }

  public dev.holdfast.v1.Record record(RecordView record) {
    return dev.holdfast.v1.Record.newBuilder()
        .setField(dev.holdfast.v1.Record.getDescriptor().findFieldByName(noun), message(record))
        .build();
  }

  /**
   * Reads the value of {@code Record.declared}. It throws {@link InvalidValueException} if it
   * cannot.
   */
  public Message parse(ByteString bytes) {
    try {
      return prototype.getParserForType().parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new InvalidValueException("must be a " + type().getFullName());
    }
  }

  /** What a new record's message sets. */
  public Patch values(Message message, RequestValidator validator) {
    return patch(message, List.of("*"), validator);
  }

  /** What a message and a mask ask to set. With no paths, that is the fields present. */
  public Patch patch(Message message, List<String> paths, RequestValidator validator) {
    Patch.Builder patch = Patch.builder();
    RequestValidator fields = validator.in(noun);
    boolean all = paths.equals(List.of("*"));
    for (FieldBinding input : inputs.values()) {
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

  private void readPart(
      Message message, String path, Patch.Builder patch, RequestValidator validator) {
    String head = path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
    FieldBinding input = inputs.get(head);
    if (input == null) {
      // A field that is no input is output only, and is ignored.
      requireKnown(type().findFieldByName(head) != null, path, validator);
    } else if (!head.equals(path)) {
      validator
          .in(noun)
          .attempt(head, () -> requireKnown(input.readPart(message, path, patch), path, validator));
    }
  }

  private void requireKnown(boolean known, String path, RequestValidator validator) {
    if (!known) {
      validator.require(
          false,
          "update_mask",
          "names \"%s\", but takes \"*\" alone or some of %s"
              .formatted(Clip.to(80, path), inputs.keySet()));
    }
  }
}
