package dev.holdfast.adapters.api.service;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.Read;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads a Commit as one unit of work. */
final class CommitRequests {
  /** Each write and each read may take a claim, and PostgreSQL has room for about 10,000. */
  private static final int MAX_ITEMS = 500;

  static final String NO_REQUEST = "must hold a create, update or delete request";

  private CommitRequests() {}

  static UnitOfWork unit(GrpcCall call, CommitRequest request) {
    RequestValidator validator = new RequestValidator();
    var writes =
        validator.each(
            "writes",
            request.getWritesList(),
            MAX_ITEMS,
            (field, write) -> write(request, field, write, validator));
    var reads =
        validator.each(
            "reads",
            request.getReadsList(),
            MAX_ITEMS,
            (field, read) -> read(read, request.getComment(), validator.in(field)));
    var origin = call.origin(request, validator);
    var unused = WriteRequests.comment(request, validator);
    validator.require(
        request.getWritesCount() + request.getReadsCount() > 0, "writes", "is required");
    validator.check();
    return new UnitOfWork(
        origin.get(),
        Stream.concat(writes.get().stream(), reads.get().stream()).toList(),
        request.getValidateOnly());
  }

  /** The field of a {@code Write} that holds its request. */
  static Optional<FieldDescriptor> choice(dev.holdfast.v1.Write write) {
    return Optional.ofNullable(
        write.getDescriptorForType().findFieldByNumber(write.getRequestCase().getNumber()));
  }

  private static Supplier<Write> write(
      CommitRequest commit, String field, dev.holdfast.v1.Write write, RequestValidator validator) {
    FieldDescriptor choice = choice(write).orElse(null);
    if (choice == null) {
      return validator.reject(field, NO_REQUEST);
    }
    Message request = (Message) write.getField(choice);
    RequestValidator inner = validator.in(field).in(choice.getName());
    String onlyOutside = "must be set on the commit, not on one of its writes";
    inner.require(ProtoFields.text(request, "request_id").isEmpty(), "request_id", onlyOutside);
    inner.require(!ProtoFields.flag(request, "validate_only"), "validate_only", onlyOutside);
    RecordMethods.requireIdOrRequestId(request, commit, validator);
    return WriteRequests.read(request, commit.getComment(), inner);
  }

  private static Supplier<Write> read(Read read, String comment, RequestValidator validator) {
    var name = validator.anyName("name", read.getName());
    var seen =
        validator.read(
            "version", () -> read.getMissing() ? Version.NONE : Version.seen(read.getVersion()));
    validator.require(
        !read.getMissing() || read.getVersion() == 0, "missing", "excludes a version");
    return () -> new Write(name.get(), new Edit.RelyOn(seen.get()), comment);
  }
}
