package dev.holdfast.adapters.api.telemetry;

import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.Verdict;
import io.grpc.ServerBuilder;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.grpc.MetricCollectingServerInterceptor;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Prometheus metrics. No label holds a record's name or anything else that a caller chooses. */
final class Metrics implements AutoCloseable {
  private record Outcome(String entry, Verdict verdict) {}

  private static final Duration[] TIMES =
      LongStream.of(1, 5, 25, 100, 500, 2000).mapToObj(Duration::ofMillis).toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Outcome, Counter> verdicts = new ConcurrentHashMap<>();
  private final Timer lockWait =
      Timer.builder("holdfast.lock.wait")
          .description("How long a decision waited for its row lock")
          .serviceLevelObjectives(TIMES)
          .register(registry);
  private final DistributionSummary groupSize =
      DistributionSummary.builder("holdfast.group.size")
          .description("Units of work in one database transaction")
          .serviceLevelObjectives(1, 4, 16, 64, 256)
          .register(registry);
  private final HTTPServer server;

  Metrics(InetSocketAddress address) throws IOException {
    new JvmMemoryMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
    try {
      server =
          HTTPServer.builder()
              .inetAddress(address.getAddress())
              .port(address.getPort())
              .registry(registry.getPrometheusRegistry())
              .buildAndStart();
    } catch (IOException e) {
      throw new IOException("Cannot serve metrics at --metrics-listen: " + e.getMessage(), e);
    }
  }

  int port() {
    return server.getPort();
  }

  void observe(ServerBuilder<?> grpc) {
    grpc.intercept(
        new MetricCollectingServerInterceptor(
            registry, UnaryOperator.identity(), timer -> timer.serviceLevelObjectives(TIMES)));
  }

  MeterRegistry registry() {
    return registry;
  }

  void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }

  void groupCommitted(int units) {
    groupSize.record(units);
  }

  void decided(Decision decision) {
    verdicts
        .computeIfAbsent(new Outcome(decision.origin().entry(), decision.verdict()), this::counter)
        .increment();
    lockWait.record(decision.lockWait());
  }

  void failed(String job) {
    Counter.builder("holdfast.failures")
        .description("Work that an outage or a bug stopped")
        .tag("task", job) // Prometheus keeps the label job for itself.
        .register(registry)
        .increment();
  }

  private Counter counter(Outcome outcome) {
    return Counter.builder("holdfast.verdicts")
        .description("Decisions in the journal")
        .tags("entry", outcome.entry(), "verdict", outcome.verdict().name())
        .register(registry);
  }

  @Override
  public void close() {
    server.close();
    registry.close();
  }
}
