package dev.holdfast.bootstrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpServer;
import dev.holdfast.client.ConflictException;
import dev.holdfast.client.HoldfastClient;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TelemetryTest {
  @Test
  void metricsCountVerdictsByEntryAndNameNoRecord() throws IOException {
    try (TestServer server = TestServer.start("--metrics-listen=127.0.0.1:0")) {
      saveAndConflict(server.client("ann"));
      URL metrics = URI.create("http://127.0.0.1:" + server.metricsPort() + "/metrics").toURL();

      await()
          .untilAsserted(
              () ->
                  assertThat(Resources.toString(metrics, UTF_8))
                      .containsPattern(
                          "holdfast_verdicts_total\\{entry=\"\\S*UpdateCustomer\",verdict=\"SAVED\"} 1")
                      .containsPattern(
                          "holdfast_verdicts_total\\{entry=\"\\S*UpdateCustomer\",verdict=\"CONFLICT\"} 1")
                      .contains(
                          "holdfast_lock_wait_seconds_count 3",
                          "holdfast_group_size_count 3",
                          "holdfast_backlog 0",
                          "holdfast_watch_lag_seconds",
                          "holdfast_database_up 1",
                          "hikaricp_connections_pending",
                          "grpc_server_processing_duration_seconds_bucket",
                          "statusCode=\"ABORTED\"")
                      .doesNotContain("Ada", Ada.NAME));
    }
  }

  @Test
  void aSpanContinuesItsCallersTraceAndHoldsNoValueOrToken() throws IOException {
    String trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    String parent = "00f067aa0ba902b7";
    Metadata headers = new Metadata();
    headers.put(
        Metadata.Key.of("traceparent", Metadata.ASCII_STRING_MARSHALLER),
        "00-" + trace + "-" + parent + "-01");
    List<String> exported = new CopyOnWriteArrayList<>();
    HttpServer collector =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    collector.createContext(
        "/v1/traces",
        exchange -> {
          exported.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    collector.start();

    try (TestServer server =
            TestServer.start(
                "--otlp-endpoint=http://localhost:" + collector.getAddress().getPort());
        HoldfastClient ann =
            HoldfastClient.builder(server.address())
                .token(server.token("ann"))
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build()) {
      saveAndConflict(ann);
    } finally {
      collector.stop(0);
    }

    assertThat(String.join("", exported))
        .contains(bytes(trace), bytes(parent), "CustomerService.UpdateCustomer", "ABORTED")
        .doesNotContain("ABORTED:", "Ada", "eyJ");
  }

  private static void saveAndConflict(HoldfastClient client) {
    Ada.create(client);
    Ada.rename(client, 1, "Ada King");
    assertThatThrownBy(() -> Ada.rename(client, 1, "Ada Byron"))
        .isInstanceOf(ConflictException.class);
  }

  private static String bytes(String hex) {
    return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
  }
}
