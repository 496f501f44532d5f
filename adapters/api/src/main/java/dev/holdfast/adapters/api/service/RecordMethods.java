package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.optimistic.OptimisticEditing;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.domain.Kinds;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.SearchKeys;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.UnitOfWork;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Get, list and write, as every kind of record has them. */
final class RecordMethods {
  private final GrpcCalls calls;
  private final OptimisticEditing optimistic;
  private final RecordQueries reader;

  RecordMethods(GrpcCalls calls, OptimisticEditing optimistic, RecordQueries reader) {
    this.calls = calls;
    this.optimistic = optimistic;
    this.reader = reader;
  }

  <M extends Message> void get(KindMessages<?, M> kind, Message request, StreamObserver<M> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = WriteRequests.name(kind, request, validator);
          validator.check();
          boolean showDeleted = ProtoFields.flag(request, "show_deleted");
          return reader
              .find(name.get(), call)
              .thenApply(
                  found -> {
                    RecordView record = found.orElseThrow(() -> Errors.notFound(name.get()));
                    if (record.revision().deleted() && !showDeleted) {
                      throw Errors.deleted(name.get());
                    }
                    return kind.message(record);
                  });
        });
  }

  /** Lists the records that the caller's filters, read into the form, ask for. */
  <M extends Message, R extends Message> void list(
      KindMessages<?, M> kind,
      Message request,
      RequestValidator validator,
      Supplier<SearchKeys> keys,
      BiFunction<List<M>, String, R> response,
      StreamObserver<R> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          var collection = validator.read("parent", () -> kind.collection(request));
          Paging paging = new Paging(calls, request, validator);
          validator.check();
          ReadPort.RecordQuery query =
              new ReadPort.RecordQuery(
                  collection.get(), keys.get(), ProtoFields.flag(request, "show_deleted"));
          return reader
              .list(query, paging.request(), call)
              .thenCompose(page -> requireParent(page, request, call))
              .thenApply(page -> paging.reply(page, kind::message, response));
        });
  }

  /** An empty list under a name that never was is a mistake, and must not pass for an answer. */
  private <T> CompletableFuture<Page<T>> requireParent(
      Page<T> page, Message request, GrpcCall call) {
    String parent = ProtoFields.text(request, "parent");
    if (parent.isEmpty() || !page.isEmpty()) {
      return CompletableFuture.completedFuture(page);
    }
    RecordName name = Kinds.parse(parent);
    return reader
        .find(name, call)
        .thenApply(found -> found.map(record -> page).orElseThrow(() -> Errors.notFound(name)));
  }

  <M extends Message> void write(
      KindMessages<?, M> kind, Message request, StreamObserver<M> reply) {
    write(Scope.WRITE, request, kind::message, reply);
  }

  <R> void write(
      Scope scope, Message request, Function<RecordView, R> response, StreamObserver<R> reply) {
    calls.unary(
        scope,
        request,
        reply,
        call -> {
          UnitOfWork unit = unit(call, request, "", false);
          call.changesAs(unit.origin());
          return optimistic
              .save(unit, call)
              .thenApply(outcome -> response.apply(RefusalErrors.orThrow(outcome).record()));
        });
  }

  /** A request as a unit of work by itself, perhaps with its batch's comment and dry run. */
  static UnitOfWork unit(GrpcCall call, Message request, String comment, boolean dryRun) {
    RequestValidator validator = new RequestValidator();
    var write = WriteRequests.read(request, comment, validator);
    var origin = call.origin(request, validator);
    requireIdOrRequestId(request, request, validator);
    validator.check();
    return new UnitOfWork(
        origin.get(), List.of(write.get()), dryRun || ProtoFields.flag(request, "validate_only"));
  }

  static void requireIdOrRequestId(Message write, Message carrier, RequestValidator validator) {
    validator.require(
        !ProtoFields.text(carrier, "request_id").isEmpty() || !WriteRequests.generatesId(write),
        "request_id",
        "is required for a create without an id, so that a retry cannot make two records");
  }
}
