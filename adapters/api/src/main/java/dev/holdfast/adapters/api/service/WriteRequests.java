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
import dev.holdfast.domain.write.Guard;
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
    Supplier<Write> read(Message request, Form form);
  }

  private WriteRequests() {}

  private static Map<String, Reader> readers() {
    Map<String, Reader> readers = new HashMap<>();
    for (KindMessages<?, ?> kind : Endpoints.KINDS) {
      String type = kind.prototype().getDescriptorForType().getName() + "Request";
      readers.put("Create" + type, (request, form) -> create(kind, request, form));
      readers.put("Update" + type, (request, form) -> update(kind, request, form));
      readers.put("Delete" + type, (request, form) -> delete(kind, request, form));
    }
    readers.put("RestoreRequest", WriteRequests::restore);
    return readers;
  }

  /**
   * Reads one write.
   *
   * @param outerComment for a write that has none of its own
   */
  static Supplier<Write> read(Message request, String outerComment, Form form) {
    Reader reader = requireNonNull(READERS.get(request.getDescriptorForType().getName()));
    Supplier<Write> write = reader.read(request, form);
    Supplier<String> comment = comment(request, form);
    return () -> {
      Write bare = write.get();
      return new Write(
          bare.name(), bare.intent(), comment.get().isEmpty() ? outerComment : comment.get());
    };
  }

  /** Whether the request leaves the id to Holdfast, so that only a request id can spot a retry. */
  static boolean generatesId(Message request) {
    return Endpoints.KINDS.stream()
        .map(kind -> Conventions.field(request.getDescriptorForType(), kind.noun() + "_id"))
        .anyMatch(id -> id != null && !request.hasField(id));
  }

  static Supplier<String> comment(Message request, Form form) {
    return form.read(
        "comment", () -> Text.upTo(Write.MAX_COMMENT_LENGTH, Conventions.text(request, "comment")));
  }

  static ReservationToken token(String text) {
    return new ReservationToken(Text.required(MAX_TOKEN_LENGTH, text));
  }

  private static <M extends Message> Supplier<Write> create(
      KindMessages<?, M> kind, Message request, Form form) {
    String given = Conventions.text(request, kind.noun() + "_id");
    var id =
        form.read(kind.noun() + "_id", () -> given.isEmpty() ? newId() : RecordName.checkId(given));
    var collection = form.read("parent", () -> kind.collection(request));
    Patch values = kind.patch(body(kind, request), List.of("*"), form);
    return () ->
        new Write(
            new RecordName(kind.kind(), collection.get() + id.get()),
            new Edit.Create(values, given.isEmpty()));
  }

  private static <M extends Message> Supplier<Write> update(
      KindMessages<?, M> kind, Message request, Form form) {
    M body = body(kind, request);
    var name = name(kind, body, form.in(kind.noun()));
    var guard = guard(request, seen(body, "version", form.in(kind.noun())), form);
    FieldMask mask =
        Conventions.get(request, "update_mask", FieldMask.class, FieldMask.getDefaultInstance());
    Patch patch = kind.patch(body, mask.getPathsList(), form);
    boolean merge = Conventions.flag(request, "merge");
    return () -> new Write(name.get(), new Edit.Update(patch, merge, guard.get()));
  }

  private static Supplier<Write> delete(KindMessages<?, ?> kind, Message request, Form form) {
    var name = name(kind, request, form);
    var guard = guard(request, seen(request, "version", form), form);
    return () -> new Write(name.get(), new Edit.Delete(guard.get()));
  }

  private static Supplier<Write> restore(Message request, Form form) {
    var name = form.anyName("name", Conventions.text(request, "name"));
    var guard = guard(request, seen(request, "version", form), form);
    var to = form.read("to_version", () -> Version.of(Conventions.number(request, "to_version")));
    return () -> new Write(name.get(), new Edit.Restore(to.get(), guard.get()));
  }

  static Supplier<RecordName> name(KindMessages<?, ?> kind, Message message, Form form) {
    return form.read("name", () -> new RecordName(kind.kind(), Conventions.text(message, "name")));
  }

  private static Supplier<Version> seen(Message message, String field, Form form) {
    return form.read(field, () -> Version.seen(Conventions.number(message, field)));
  }

  private static Supplier<Guard> guard(Message request, Supplier<Version> seen, Form form) {
    var token =
        form.optional(
            "reservation_token",
            Conventions.text(request, "reservation_token"),
            WriteRequests::token);
    boolean keep = Conventions.flag(request, "keep_reservation");
    return () -> new Guard(seen.get(), token.get().orElse(null), keep);
  }

  private static <M extends Message> M body(KindMessages<?, M> kind, Message request) {
    return kind.cast(Conventions.get(request, kind.noun(), Message.class, kind.prototype()));
  }

  /** Starts with the time, so that notes list in the order in which they were written. */
  private static String newId() {
    Instant now = Instant.now();
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(ChronoUnit.NANOS.between(Instant.EPOCH, now))
        + hex.toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
