package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.optimistic.Editor;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.application.query.RecordReader;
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
  private final Exchanges exchanges;
  private final Editor editor;
  private final RecordReader reader;

  RecordMethods(Exchanges exchanges, Editor editor, RecordReader reader) {
    this.exchanges = exchanges;
    this.editor = editor;
    this.reader = reader;
  }

  <M extends Message> void get(KindMessages<?, M> kind, Message request, StreamObserver<M> reply) {
    exchanges.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          Form form = new Form();
          var name = WriteRequests.name(kind, request, form);
          form.check();
          boolean showDeleted = Conventions.flag(request, "show_deleted");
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
      Form form,
      Supplier<SearchKeys> keys,
      BiFunction<List<M>, String, R> response,
      StreamObserver<R> reply) {
    exchanges.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          var collection = form.read("parent", () -> kind.collection(request));
          Paging paging = new Paging(exchanges, request, form);
          form.check();
          ReadPort.RecordQuery query =
              new ReadPort.RecordQuery(
                  collection.get(), keys.get(), Conventions.flag(request, "show_deleted"));
          return reader
              .list(query, paging.request(), call)
              .thenCompose(page -> requireParent(page, request, call))
              .thenApply(page -> paging.reply(page, kind::message, response));
        });
  }

  /** An empty list under a name that never was is a mistake, and must not pass for an answer. */
  private <T> CompletableFuture<Page<T>> requireParent(
      Page<T> page, Message request, Exchange call) {
    String parent = Conventions.text(request, "parent");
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
    exchanges.unary(
        scope,
        request,
        reply,
        call -> {
          UnitOfWork unit = unit(call, request, "", false);
          call.changesAs(unit.origin());
          return editor
              .save(unit, call)
              .thenApply(outcome -> response.apply(Refusals.orThrow(outcome).record()));
        });
  }

  /** A request as a unit of work by itself, perhaps with its batch's comment and dry run. */
  static UnitOfWork unit(Exchange call, Message request, String comment, boolean dryRun) {
    Form form = new Form();
    var write = WriteRequests.read(request, comment, form);
    var origin = call.origin(request, form);
    requireIdOrRequestId(request, request, form);
    form.check();
    return new UnitOfWork(
        origin.get(), List.of(write.get()), dryRun || Conventions.flag(request, "validate_only"));
  }

  static void requireIdOrRequestId(Message write, Message carrier, Form form) {
    form.require(
        !Conventions.text(carrier, "request_id").isEmpty() || !WriteRequests.generatesId(write),
        "request_id",
        "is required for a create without an id, so that a retry cannot make two records");
  }
}
