package dev.holdfast.bootstrap;

import dev.holdfast.adapters.api.service.Endpoints;
import dev.holdfast.adapters.postgres.lineage.LineageJob;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.concurrent.QueryRunner;
import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.optimistic.ConflictExplainer;
import dev.holdfast.application.pessimistic.LapseRecorder;
import dev.holdfast.application.pessimistic.PessimisticEditing;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.application.verify.Verifier;
import io.grpc.BindableService;
import java.time.Duration;
import java.util.List;

/** The running use cases behind the gRPC services, and the order in which they stop. */
public record Core(
    Endpoints endpoints,
    Committer committer,
    PessimisticEditing pessimistic,
    LapseRecorder lapses,
    LineageJob lineage,
    FeedDispatcher dispatcher,
    Verifier verifier,
    RecordQueries reader,
    ConflictExplainer explainer,
    QueryRunner queries)
    implements AutoCloseable {

  public List<BindableService> services() {
    return endpoints.services();
  }

  public int backlog() {
    return committer.backlog();
  }

  public Duration watchLag() {
    return dispatcher.lag();
  }

  /** Ends the calls that would not end by themselves, so that they resume on another instance. */
  public void endStreams() {
    pessimistic.close();
    dispatcher.dismiss();
    verifier.close();
  }

  /** Call it once the server has answered its last call. */
  @Override
  public void close() {
    endStreams();
    lapses.close();
    lineage.close();
    committer.close();
    dispatcher.close();
    reader.close();
    explainer.close();
    queries.close();
  }
}
