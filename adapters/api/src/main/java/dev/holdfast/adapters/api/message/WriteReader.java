package dev.holdfast.adapters.api.message;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.RequestId;
import dev.holdfast.domain.write.Write;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads one type of create, update, delete or restore request, alone or within a larger one. */
public final class WriteReader {
  private interface Part {
    /** Gives the write, with this comment. */
    Function<String, Write> read(Message request, RequestValidator validator);
  }

  private final ProtoFields fields;
  private final Function<Message, String> requestId;
  private final Function<Message, Boolean> validateOnly;
  private final Function<Message, String> comment;
  private final Part part;

  public WriteReader(MessageCatalog catalog, Descriptor type) {
    fields = new ProtoFields(type);
    requestId = fields.text("request_id");
    validateOnly = fields.flag("validate_only");
    comment = fields.text("comment");
    part =
        switch (ProtoFields.verbOf(type)) {
          case "Create" -> create(catalog.ofRequest(type));
          case "Update" -> update(catalog.ofRequest(type));
          case "Delete" -> delete(catalog.ofRequest(type).kind());
          case "Restore" -> restore(catalog.kinds());
          default -> throw new IllegalArgumentException(type.getFullName() + " is no write");
        };
    fields.requireNoOther();
  }

  /** A request that is saved by itself, perhaps with its batch's comment and dry run. */
  public Edits alone(Message request, String outerComment, boolean dryRun) {
    RequestValidator validator = new RequestValidator();
    var write = read(request, outerComment, validator);
    var id = validator.read("request_id", () -> RequestId.check(requestId.apply(request)));
    return new Edits(
        List.of(write.get()), List.of(), id.get(), dryRun || validateOnly.apply(request));
  }

  public Supplier<Write> inCommit(
      Message request, String outerComment, RequestValidator validator) {
    String onlyOutside = "must be set on the commit, not on one of its writes";
    validator.require(requestId.apply(request).isEmpty(), "request_id", onlyOutside);
    validator.require(!validateOnly.apply(request), "validate_only", onlyOutside);
    return read(request, outerComment, validator);
  }

  private Supplier<Write> read(Message request, String outerComment, RequestValidator validator) {
    Function<String, Write> write = part.read(request, validator);
    var own = validator.optional("comment", comment.apply(request), Write::checkComment);
    return () -> write.apply(own.get().orElse(outerComment));
  }

  private Part create(KindMessages kind) {
    var parent = fields.text("parent");
    String idField = kind.noun() + "_id";
    var givenId = fields.text(idField);
    FieldDescriptor body = fields.required(kind.noun());
    return (request, validator) -> {
      var id = validator.optional(idField, givenId.apply(request), RecordName::checkId);
      var collection =
          validator.read("parent", () -> kind.kind().collection(parent.apply(request)));
      Patch values = kind.patch((Message) request.getField(body), List.of("*"), validator);
      return why -> Edits.create(collection.get(), id.get().orElse(""), values, why);
    };
  }

  private Part update(KindMessages kind) {
    FieldDescriptor bodyField = fields.required(kind.noun());
    var mask = fields.reader("update_mask", FieldMask.getDefaultInstance());
    var merge = fields.flag("merge");
    Target target = new Target(new ProtoFields(kind.type()), kind.kind()::name);
    return (request, validator) -> {
      Message body = (Message) request.getField(bodyField);
      var write = target.read(body, validator.in(kind.noun()), request, validator);
      Patch patch = kind.patch(body, mask.apply(request).getPathsList(), validator);
      return why ->
          write.apply(
              precondition -> new Edit.Update(patch, merge.apply(request), precondition), why);
    };
  }

  private Part delete(Kind kind) {
    Target target = new Target(fields, kind::name);
    return (request, validator) -> {
      var write = target.read(request, validator, request, validator);
      return why -> write.apply(Edit.Delete::new, why);
    };
  }

  private Part restore(Catalog kinds) {
    Target target = new Target(fields, kinds::name);
    var toVersion = fields.reader("to_version", 0L);
    return (request, validator) -> {
      var write = target.read(request, validator, request, validator);
      var to = validator.read("to_version", () -> Version.of(toVersion.apply(request)));
      return why -> write.apply(precondition -> new Edit.Restore(to.get(), precondition), why);
    };
  }

  /** The record that a request changes, and the author's right to. */
  private final class Target {
    private final Function<Message, String> token = fields.text("reservation_token");
    private final Function<Message, Boolean> keep = fields.flag("keep_reservation");
    private final Function<Message, String> name;
    private final Function<Message, Long> version;
    private final Function<String, RecordName> names;

    /** The name and the version are in an update's record, and otherwise in the request. */
    Target(ProtoFields holder, Function<String, RecordName> names) {
      name = holder.text("name");
      version = holder.reader("version", 0L);
      this.names = names;
    }

    BiFunction<Function<Precondition, Edit>, String, Write> read(
        Message holder, RequestValidator ofHolder, Message request, RequestValidator validator) {
      var record = ofHolder.read("name", () -> names.apply(name.apply(holder)));
      var seen = ofHolder.read("version", () -> Version.seen(version.apply(holder)));
      var shown =
          validator.optional("reservation_token", token.apply(request), ReservationToken::new);
      return (edit, why) ->
          new Write(
              record.get(),
              edit.apply(
                  new Precondition(seen.get(), shown.get().orElse(null), keep.apply(request))),
              why);
    }
  }
}
