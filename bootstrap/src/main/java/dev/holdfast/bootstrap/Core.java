package dev.holdfast.bootstrap;

import dev.holdfast.adapters.grpc.Endpoints;
import dev.holdfast.adapters.postgres.LineageJob;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.editing.ConflictExplainer;
import dev.holdfast.application.history.Verifier;
import dev.holdfast.application.history.Watchers;
import dev.holdfast.application.reading.RecordReader;
import dev.holdfast.application.reserving.LapseRecorder;
import dev.holdfast.application.reserving.Reserver;
import dev.holdfast.application.work.Queries;
import io.grpc.BindableService;
import java.time.Duration;
import java.util.List;

/** The running use cases behind the gRPC services, and the order in which they stop. */
public record Core(
    Endpoints endpoints,
    Committer committer,
    Reserver reserver,
    LapseRecorder lapses,
    LineageJob lineage,
    Watchers watchers,
    Verifier verifier,
    RecordReader reader,
    ConflictExplainer explainer,
    Queries queries)
    implements AutoCloseable {

  public List<BindableService> services() {
    return endpoints.services();
  }

  public int backlog() {
    return committer.backlog();
  }

  public Duration watchLag() {
    return watchers.lag();
  }

  /** Ends the calls that would not end by themselves, so that they resume on another instance. */
  public void endStreams() {
    reserver.close();
    watchers.dismiss();
    verifier.close();
  }

  /** Call it once the server has answered its last call. */
  @Override
  public void close() {
    endStreams();
    lapses.close();
    lineage.close();
    committer.close();
    watchers.close();
    reader.close();
    explainer.close();
    queries.close();
  }
}
