package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.adapters.api.message.Paging;
import dev.holdfast.adapters.api.message.ProtoFields;
import dev.holdfast.adapters.api.message.Replies;
import dev.holdfast.adapters.api.message.RequestValidator;
import dev.holdfast.adapters.api.message.WellKnown;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.concurrent.FairShare;
import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.WatchFilter;
import dev.holdfast.application.query.HistoryQueries;
import dev.holdfast.application.verify.Verifier;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.v1.GetRevisionRequest;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListDecisionsResponse;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.ListRevisionsResponse;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import io.grpc.BindableService;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;

/** HistoryService. */
final class HistoryEndpoint {
  private static final String ONE_OF = "excludes a prefix";

  private final MessageCatalog catalog;
  private final Failures failures;
  private final HistoryQueries history;
  private final FeedDispatcher feed;
  private final Verifier verifier;
  private final Paging<ListRevisionsResponse> revisions;
  private final Paging<ListDecisionsResponse> decisions;
  private final FairShare unsent = new FairShare(ReplyStream.MAX_UNSENT_BYTES);

  HistoryEndpoint(
      MessageCatalog catalog,
      Failures failures,
      HistoryQueries history,
      FeedDispatcher feed,
      Verifier verifier) {
    this.catalog = catalog;
    this.failures = failures;
    this.history = history;
    this.feed = feed;
    this.verifier = verifier;
    revisions =
        new Paging<>(
            new ProtoFields(ListRevisionsRequest.getDescriptor()),
            ListRevisionsResponse.getDefaultInstance(),
            failures.observer());
    decisions =
        new Paging<>(
            new ProtoFields(ListDecisionsRequest.getDescriptor()),
            ListDecisionsResponse.getDefaultInstance(),
            failures.observer());
  }

  BindableService bind() {
    return new ServiceBuilder(HistoryServiceGrpc.getServiceDescriptor(), failures)
        .unary(HistoryServiceGrpc.getListRevisionsMethod(), Permit.ToRead::new, this::listRevisions)
        .unary(HistoryServiceGrpc.getGetRevisionMethod(), Permit.ToRead::new, this::getRevision)
        .unary(HistoryServiceGrpc.getListDecisionsMethod(), Permit.ToRead::new, this::listDecisions)
        .streaming(HistoryServiceGrpc.getWatchMethod(), Permit.ToRead::new, this::watch)
        .streaming(HistoryServiceGrpc.getVerifyMethod(), Permit.ToRead::new, this::verify)
        .build();
  }

  private CompletableFuture<ListRevisionsResponse> listRevisions(
      Permit.ToRead permit, ListRevisionsRequest request, RequestValidator validator) {
    var name = catalog.name("name", request.getName(), validator);
    var page = revisions.read(request, validator);
    return history
        .revisions(permit, name.get(), page.get())
        .thenApply(found -> revisions.reply(request, found, catalog::revision));
  }

  private CompletableFuture<dev.holdfast.v1.Revision> getRevision(
      Permit.ToRead permit, GetRevisionRequest request, RequestValidator validator) {
    var name = catalog.name("name", request.getName(), validator);
    if (request.hasTime()) {
      var time = validator.read("time", () -> WellKnown.time(request.getTime()));
      return history.revisionAt(permit, name.get(), time.get()).thenApply(catalog::revision);
    }
    var version = validator.read("version", () -> Version.of(request.getVersion()));
    return history
        .revision(permit, new Revision.Key(name.get(), version.get()))
        .thenApply(catalog::revision);
  }

  private CompletableFuture<ListDecisionsResponse> listDecisions(
      Permit.ToRead permit, ListDecisionsRequest request, RequestValidator validator) {
    var name = validator.optional("name", request.getName(), catalog.kinds()::name);
    var prefix = validator.optional("prefix", request.getPrefix(), WatchFilter::checkText);
    validator.require(request.getName().isEmpty() || request.getPrefix().isEmpty(), "name", ONE_OF);
    var operator = validator.optional("operator", request.getOperator(), Operator::new);
    var verdict =
        validator.optional(
            "verdict",
            request.getVerdictValue() != 0,
            () -> Replies.VERDICTS.read(request.getVerdict()));
    var path = validator.optional("changed_path", request.getChangedPath(), WatchFilter::checkText);
    var requestId =
        validator.optional("request_id", request.getRequestId(), WatchFilter::checkText);
    var start =
        validator.optional(
            "start_time", request.hasStartTime(), () -> WellKnown.time(request.getStartTime()));
    var end =
        validator.optional(
            "end_time", request.hasEndTime(), () -> WellKnown.time(request.getEndTime()));
    var page = decisions.read(request, validator);
    var query =
        new JournalPort.DecisionQuery(
            name.get().orElse(null),
            prefix.get().orElse(null),
            operator.get().orElse(null),
            verdict.get().orElse(null),
            path.get().orElse(null),
            requestId.get().orElse(null),
            start.get().orElse(null),
            end.get().orElse(null));
    return history
        .decisions(permit, query, page.get())
        .thenApply(found -> decisions.reply(request, found, Replies::decision));
  }

  private void watch(
      Permit.ToRead permit, WatchRequest request, StreamObserver<WatchResponse> reply) {
    RequestValidator validator = new RequestValidator();
    var names =
        validator.each(
            WatchFilter.NAMES,
            request.getNamesList(),
            (field, name) -> catalog.name(field, name, validator));
    var prefix = validator.read("prefix", () -> WatchFilter.checkText(request.getPrefix()));
    validator.require(
        request.getNamesCount() == 0 || request.getPrefix().isEmpty(), "names", ONE_OF);
    var cursor = validator.optional("cursor", request.getCursor(), WatchStream::cursor);
    WatchFilter filter = WatchFilter.of(names.get(), prefix.get());
    Cursor after = cursor.get().orElse(request.getFromStart() ? Cursor.START : null);
    var stream = new ReplyStream<>(failures, unsent, permit.call(), reply);
    stream.whenReadyAgain(feed::nudge);
    feed.watch(permit, filter, after, new WatchStream(catalog, stream));
  }

  private void verify(
      Permit.ToRead permit, VerifyRequest request, StreamObserver<VerifyResponse> reply) {
    new VerifyStream(
            verifier.start(permit), new ReplyStream<>(failures, unsent, permit.call(), reply))
        .start(permit.call());
  }
}
