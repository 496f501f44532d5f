package dev.holdfast.adapters.api.telemetry;

import io.grpc.ServerBuilder;
import io.grpc.opentelemetry.GrpcOpenTelemetry;
import io.grpc.opentelemetry.InternalGrpcOpenTelemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.DelegatingSpanData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.net.URL;
import java.util.Collection;
import java.util.Map;

/** A span for each call, in its caller's trace. The standard OTEL_ variables tune the export. */
final class Traces implements AutoCloseable {
  private final OpenTelemetrySdk sdk;

  Traces(URL endpoint) {
    Map<String, String> defaults =
        Map.of(
            "otel.service.name", "holdfast",
            "otel.exporter.otlp.endpoint", endpoint.toString(),
            "otel.exporter.otlp.protocol", "http/protobuf",
            "otel.metrics.exporter", "none",
            "otel.logs.exporter", "none");
    sdk =
        AutoConfiguredOpenTelemetrySdk.builder()
            .addPropertiesSupplier(() -> defaults)
            .addSpanExporterCustomizer((exporter, config) -> new CodesOnly(exporter))
            .disableShutdownHook()
            .build()
            .getOpenTelemetrySdk();
  }

  void observe(ServerBuilder<?> grpc) {
    GrpcOpenTelemetry.Builder integration =
        GrpcOpenTelemetry.newBuilder().sdk(sdk).disableAllMetrics();
    InternalGrpcOpenTelemetry.enableTracing(integration, true);
    integration.build().configureServerBuilder(grpc);
  }

  @Override
  public void close() {
    sdk.close();
  }

  /** gRPC describes a failed span as "CODE: sentence", and a sentence can quote users' text. */
  private record CodesOnly(SpanExporter exporter) implements SpanExporter {
    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
      return exporter.export(spans.stream().map(CodesOnly::withoutSentence).toList());
    }

    private static SpanData withoutSentence(SpanData span) {
      StatusData status = span.getStatus();
      return new DelegatingSpanData(span) {
        @Override
        public StatusData getStatus() {
          return StatusData.create(
              status.getStatusCode(), status.getDescription().replaceFirst("(?s):.*", ""));
        }
      };
    }

    @Override
    public CompletableResultCode flush() {
      return exporter.flush();
    }

    @Override
    public CompletableResultCode shutdown() {
      return exporter.shutdown();
    }
  }
}
