package dev.holdfast.adapters.api.service;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Text;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.Write;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Reads the create, update, delete and restore requests of every kind, alone or in a batch. */
final class WriteRequests {
  private static final int MAX_TOKEN_LENGTH = 128;

  /** By the name of the request's message. */
  private static final Map<String, Reader> READERS = readers();

  private interface Reader {
    Supplier<Write> read(Message request, RequestValidator validator);
  }

  private WriteRequests() {}

  private static Map<String, Reader> readers() {
    Map<String, Reader> readers = new HashMap<>();
    for (KindMessages<?, ?> kind : Endpoints.KINDS) {
      String type = kind.prototype().getDescriptorForType().getName() + "Request";
      readers.put("Create" + type, (request, validator) -> create(kind, request, validator));
      readers.put("Update" + type, (request, validator) -> update(kind, request, validator));
      readers.put("Delete" + type, (request, validator) -> delete(kind, request, validator));
    }
    readers.put("RestoreRequest", WriteRequests::restore);
    return readers;
  }

  /**
   * Reads one write.
   *
   * @param outerComment for a write that has none of its own
   */
  static Supplier<Write> read(Message request, String outerComment, RequestValidator validator) {
    Reader reader = requireNonNull(READERS.get(request.getDescriptorForType().getName()));
    Supplier<Write> write = reader.read(request, validator);
    Supplier<String> comment = comment(request, validator);
    return () -> {
      Write bare = write.get();
      return new Write(
          bare.name(), bare.intent(), comment.get().isEmpty() ? outerComment : comment.get());
    };
  }

  /** Whether the request leaves the id to Holdfast, so that only a request id can spot a retry. */
  static boolean generatesId(Message request) {
    return Endpoints.KINDS.stream()
        .map(kind -> ProtoFields.field(request.getDescriptorForType(), kind.noun() + "_id"))
        .anyMatch(id -> id != null && !request.hasField(id));
  }

  static Supplier<String> comment(Message request, RequestValidator validator) {
    return validator.read(
        "comment", () -> Text.upTo(Write.MAX_COMMENT_LENGTH, ProtoFields.text(request, "comment")));
  }

  static ReservationToken token(String text) {
    return new ReservationToken(Text.required(MAX_TOKEN_LENGTH, text));
  }

  private static <M extends Message> Supplier<Write> create(
      KindMessages<?, M> kind, Message request, RequestValidator validator) {
    String given = ProtoFields.text(request, kind.noun() + "_id");
    var id =
        validator.read(
            kind.noun() + "_id", () -> given.isEmpty() ? newId() : RecordName.checkId(given));
    var collection = validator.read("parent", () -> kind.collection(request));
    Patch values = kind.patch(body(kind, request), List.of("*"), validator);
    return () ->
        new Write(
            new RecordName(kind.kind(), collection.get() + id.get()),
            new Edit.Create(values, given.isEmpty()));
  }

  private static <M extends Message> Supplier<Write> update(
      KindMessages<?, M> kind, Message request, RequestValidator validator) {
    M body = body(kind, request);
    var name = name(kind, body, validator.in(kind.noun()));
    var precondition =
        precondition(request, seen(body, "version", validator.in(kind.noun())), validator);
    FieldMask mask =
        ProtoFields.get(request, "update_mask", FieldMask.class, FieldMask.getDefaultInstance());
    Patch patch = kind.patch(body, mask.getPathsList(), validator);
    boolean merge = ProtoFields.flag(request, "merge");
    return () -> new Write(name.get(), new Edit.Update(patch, merge, precondition.get()));
  }

  private static Supplier<Write> delete(
      KindMessages<?, ?> kind, Message request, RequestValidator validator) {
    var name = name(kind, request, validator);
    var precondition = precondition(request, seen(request, "version", validator), validator);
    return () -> new Write(name.get(), new Edit.Delete(precondition.get()));
  }

  private static Supplier<Write> restore(Message request, RequestValidator validator) {
    var name = validator.anyName("name", ProtoFields.text(request, "name"));
    var precondition = precondition(request, seen(request, "version", validator), validator);
    var to =
        validator.read("to_version", () -> Version.of(ProtoFields.number(request, "to_version")));
    return () -> new Write(name.get(), new Edit.Restore(to.get(), precondition.get()));
  }

  static Supplier<RecordName> name(
      KindMessages<?, ?> kind, Message message, RequestValidator validator) {
    return validator.read(
        "name", () -> new RecordName(kind.kind(), ProtoFields.text(message, "name")));
  }

  private static Supplier<Version> seen(Message message, String field, RequestValidator validator) {
    return validator.read(field, () -> Version.seen(ProtoFields.number(message, field)));
  }

  private static Supplier<Precondition> precondition(
      Message request, Supplier<Version> seen, RequestValidator validator) {
    var token =
        validator.optional(
            "reservation_token",
            ProtoFields.text(request, "reservation_token"),
            WriteRequests::token);
    boolean keep = ProtoFields.flag(request, "keep_reservation");
    return () -> new Precondition(seen.get(), token.get().orElse(null), keep);
  }

  private static <M extends Message> M body(KindMessages<?, M> kind, Message request) {
    return kind.cast(ProtoFields.get(request, kind.noun(), Message.class, kind.prototype()));
  }

  /** Starts with the time, so that notes list in the order in which they were written. */
  private static String newId() {
    Instant now = Instant.now();
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(ChronoUnit.NANOS.between(Instant.EPOCH, now))
        + hex.toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
