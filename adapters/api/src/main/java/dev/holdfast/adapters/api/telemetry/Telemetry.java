package dev.holdfast.adapters.api.telemetry;

import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.domain.journal.Decision;
import io.grpc.ServerBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URL;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an instance tells of itself. Metrics and traces that are off load none of their code. */
public final class Telemetry implements CommitObserver, Closeable {
  private final DecisionLog log = new DecisionLog();
  private final @Nullable Metrics metrics;
  private final @Nullable Traces traces;
  private volatile boolean databaseAnswers = true;

  public Telemetry(@Nullable InetSocketAddress metricsAddress, @Nullable URL tracesEndpoint)
      throws IOException {
    traces = tracesEndpoint == null ? null : new Traces(tracesEndpoint);
    metrics = metricsAddress == null ? null : new Metrics(metricsAddress);
  }

  public OptionalInt metricsPort() {
    return metrics == null ? OptionalInt.empty() : OptionalInt.of(metrics.port());
  }

  public void observe(ServerBuilder<?> grpc) {
    if (metrics != null) {
      metrics.observe(grpc);
    }
    if (traces != null) {
      traces.observe(grpc);
    }
  }

  public void observe(Consumer<Object> pool, IntSupplier backlog, Supplier<Duration> watchLag) {
    if (metrics != null) {
      pool.accept(metrics.registry());
      metrics.gauge("holdfast.backlog", "Units of work that wait for a group", backlog::getAsInt);
      metrics.gauge(
          "holdfast.watch.lag.seconds",
          "How far watchers are behind the journal",
          () -> watchLag.get().toNanos() / 1e9);
      metrics.gauge(
          "holdfast.database.up", "Whether a primary answers", () -> databaseAnswers ? 1 : 0);
    }
  }

  public void databaseAnswers(boolean answers) {
    databaseAnswers = answers;
  }

  @Override
  public void groupCommitted(int units) {
    if (metrics != null) {
      metrics.groupCommitted(units);
    }
  }

  @Override
  public void decided(Decision decision) {
    log.decided(decision);
    if (metrics != null) {
      metrics.decided(decision);
    }
  }

  @Override
  public void failed(String job, Throwable failure) {
    log.failed(job, failure);
    if (metrics != null) {
      metrics.failed(job);
    }
  }

  @Override
  public void close() {
    if (metrics != null) {
      metrics.close();
    }
    if (traces != null) {
      traces.close();
    }
  }
}
