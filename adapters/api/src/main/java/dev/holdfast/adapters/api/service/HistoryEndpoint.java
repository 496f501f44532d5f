package dev.holdfast.adapters.api.service;

import com.google.protobuf.Timestamp;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.concurrent.FairShare;
import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.WatchFilter;
import dev.holdfast.application.query.HistoryQueries;
import dev.holdfast.application.verify.Verifier;
import dev.holdfast.domain.Kinds;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Text;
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
import io.grpc.stub.StreamObserver;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** HistoryService. */
final class HistoryEndpoint extends HistoryServiceGrpc.HistoryServiceImplBase {
  /** More than the longest name or path. */
  private static final int MAX_FILTER_LENGTH = 300;

  private static final int MAX_WATCHED_NAMES = 1_000;
  private static final String ONE_OF = "excludes a prefix";

  private final GrpcCalls calls;
  private final HistoryQueries history;
  private final FeedDispatcher dispatcher;
  private final Verifier verifier;
  private final FairShare unsent = new FairShare(ReplyStream.MAX_UNSENT_BYTES);

  HistoryEndpoint(
      GrpcCalls calls, HistoryQueries history, FeedDispatcher dispatcher, Verifier verifier) {
    this.calls = calls;
    this.history = history;
    this.dispatcher = dispatcher;
    this.verifier = verifier;
  }

  @Override
  public void listRevisions(
      ListRevisionsRequest request, StreamObserver<ListRevisionsResponse> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = validator.anyName("name", request.getName());
          Paging paging = new Paging(calls, request, validator);
          validator.check();
          return history
              .revisions(name.get(), paging.request(), call)
              .thenApply(
                  page -> {
                    if (page.isEmpty()) {
                      throw Errors.notFound(name.get());
                    }
                    return paging.reply(
                        page,
                        Replies::revision,
                        (items, next) ->
                            ListRevisionsResponse.newBuilder()
                                .addAllRevisions(items)
                                .setNextPageToken(next)
                                .build());
                  });
        });
  }

  @Override
  public void getRevision(
      GetRevisionRequest request, StreamObserver<dev.holdfast.v1.Revision> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = validator.anyName("name", request.getName());
          var time = time("time", request.hasTime(), request.getTime(), validator);
          var version =
              validator.read(
                  "version",
                  () -> request.hasTime() ? Version.NONE : Version.of(request.getVersion()));
          validator.check();
          String point = time.get().map(at -> "at " + at).orElse(version.get().toString());
          return time.get()
              .map(at -> history.revisionAt(name.get(), at, call))
              .orElseGet(() -> history.revision(new Revision.Key(name.get(), version.get()), call))
              .thenApply(found -> found.orElseThrow(() -> Errors.noRevision(name.get(), point)))
              .thenApply(Replies::revision);
        });
  }

  @Override
  public void listDecisions(
      ListDecisionsRequest request, StreamObserver<ListDecisionsResponse> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var query = query(request, validator);
          Paging paging = new Paging(calls, request, validator);
          validator.check();
          return history
              .decisions(query.get(), paging.request(), call)
              .thenApply(
                  page ->
                      paging.reply(
                          page,
                          Replies::decision,
                          (items, next) ->
                              ListDecisionsResponse.newBuilder()
                                  .addAllDecisions(items)
                                  .setNextPageToken(next)
                                  .build()));
        });
  }

  private static Supplier<JournalPort.DecisionQuery> query(
      ListDecisionsRequest request, RequestValidator validator) {
    var name = validator.optional("name", request.getName(), Kinds::parse);
    var prefix = filter("prefix", request.getPrefix(), validator);
    validator.require(request.getName().isEmpty() || request.getPrefix().isEmpty(), "name", ONE_OF);
    var operator = validator.optional("operator", request.getOperator(), Operator::new);
    Supplier<Optional<Verdict>> verdict =
        validator.read(
            "verdict",
            () ->
                request.getVerdictValue() == 0
                    ? Optional.empty()
                    : Optional.of(Replies.VERDICTS.read(request.getVerdict())));
    var path = filter("changed_path", request.getChangedPath(), validator);
    var requestId = filter("request_id", request.getRequestId(), validator);
    var start = time("start_time", request.hasStartTime(), request.getStartTime(), validator);
    var end = time("end_time", request.hasEndTime(), request.getEndTime(), validator);
    return () ->
        new JournalPort.DecisionQuery(
            name.get().orElse(null),
            prefix.get().orElse(null),
            operator.get().orElse(null),
            verdict.get().orElse(null),
            path.get().orElse(null),
            requestId.get().orElse(null),
            start.get().orElse(null),
            end.get().orElse(null));
  }

  @Override
  public void watch(WatchRequest request, StreamObserver<WatchResponse> reply) {
    calls.start(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var names =
              validator.each(
                  "names", request.getNamesList(), MAX_WATCHED_NAMES, validator::anyName);
          var unused = filter("prefix", request.getPrefix(), validator);
          validator.require(
              request.getNamesCount() == 0 || request.getPrefix().isEmpty(), "names", ONE_OF);
          var cursor = validator.optional("cursor", request.getCursor(), WatchStream::cursor);
          validator.check();
          WatchFilter filter =
              names.get().isEmpty()
                  ? new WatchFilter(Set.of(), Set.of(request.getPrefix()))
                  : new WatchFilter(Set.copyOf(request.getNamesList()), Set.of());
          Cursor after = cursor.get().orElse(request.getFromStart() ? Cursor.START : null);

          var stream = new ReplyStream<>(calls, unsent, call, reply);
          stream.whenReadyAgain(dispatcher::nudge);
          dispatcher.watch(filter, after, new WatchStream(stream), call);
        });
  }

  @Override
  public void verify(VerifyRequest request, StreamObserver<VerifyResponse> reply) {
    calls.start(
        Scope.READ,
        request,
        reply,
        call ->
            new VerifyStream(verifier.start(call), new ReplyStream<>(calls, unsent, call, reply))
                .start(call));
  }

  private static Supplier<Optional<String>> filter(
      String field, String text, RequestValidator validator) {
    return validator.optional(field, text, given -> Text.upTo(MAX_FILTER_LENGTH, given));
  }

  private static Supplier<Optional<Instant>> time(
      String field, boolean given, Timestamp time, RequestValidator validator) {
    return validator.read(
        field, () -> given ? Optional.of(WellKnown.time(time)) : Optional.empty());
  }
}
