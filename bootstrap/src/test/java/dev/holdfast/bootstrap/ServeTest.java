package dev.holdfast.bootstrap;

import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.NOT_SERVING;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.SERVING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.client.ConflictException;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real process, on a database that it is given and with a shared key. */
@Timeout(90)
class ServeTest {
  @TempDir Path folder;

  private final TestDatabase database = TestDatabase.create();
  private ServerProcess server;
  private String token;
  private HoldfastClient ann;

  @BeforeEach
  void serve() throws IOException {
    Path key = Files.writeString(folder.resolve("the site's key"), "k".repeat(32));
    server =
        new ServerProcess(
            Map.of("HOLDFAST_DATABASE_URL", database.url(), "LC_ALL", "C"),
            "--signing-key=" + key,
            "--data-dir=" + folder.resolve("unused"));
    token = Run.of("token", "Zoë", "--signing-key=" + key).out().strip();
    ann = HoldfastClient.builder(server.address()).token(token).build();
    Ada.create(ann);
  }

  @AfterEach
  void stop() throws IOException {
    ann.close();
    server.close();
    database.close();
  }

  @Test
  void thePrintedCommandFetchesATokenThatWorksAndNothingElseIsSaid() throws Exception {
    await().until(() -> server.out().contains("ListCustomers"));
    String line = server.out().lines().filter(l -> l.contains("grpcurl")).findFirst().orElseThrow();

    Process shell =
        new ProcessBuilder("sh", "-c", "grpcurl() { printf '%s\\n' \"$@\"; }; " + line).start();
    List<String> words = new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList();

    String fetched = words.get(2).replace("authorization: Bearer ", "");
    try (HoldfastClient pasted = HoldfastClient.builder(words.get(3)).token(fetched).build()) {
      assertThat(Ada.read(pasted).getVersion()).isEqualTo(1);
    }
    assertThat(words.get(4))
        .isEqualTo(CustomerServiceGrpc.getListCustomersMethod().getFullMethodName());
    assertThat(server.out()).doesNotContain("eyJ");
    assertThat(server.err()).isEmpty();
    assertThat(folder.resolve("unused")).doesNotExist();
  }

  @Test
  void theLogExplainsRefusalsAndFailuresWithNoValueOrToken() throws Exception {
    Ada.rename(ann, 1, "Ada King");
    assertThatThrownBy(() -> Ada.rename(ann, 1, "Ada Byron")).isInstanceOf(ConflictException.class);
    // PostgreSQL's message for this quotes the value.
    database.sql("ALTER TABLE records ADD CHECK ((fields ->> 'display_name')::int > 0) NOT VALID");
    assertThatThrownBy(() -> Ada.rename(ann, 2, "Ada Augusta")).hasMessageNotContaining("Ada");
    await().until(() -> server.err().contains("SQLSTATE 22P02"));

    JsonNode refusal = new ObjectMapper().readTree(server.err().lines().findFirst().orElseThrow());
    assertThat(
            Map.of(
                "record",
                Ada.NAME,
                "operator",
                "Zoë",
                "expected_version",
                "1",
                "actual_version",
                "2",
                "verdict",
                "CONFLICT",
                "released",
                "false"))
        .allSatisfy((key, value) -> assertThat(refusal.path(key).asText()).isEqualTo(value));
    assertThat(refusal.path("entry").asText()).contains("UpdateCustomer");
    assertThat(refusal.path("lock_wait_ms").isNumber()).isTrue();
    assertThat(server.err()).doesNotContain("Ada", token);
  }

  @Test
  void sigtermTurnsHealthOffEndsStreamsAnswersWhatWasAcceptedAndExitsWith0() throws Exception {
    Iterator<HealthCheckResponse> health = health();
    assertThat(health.next().getStatus()).isEqualTo(SERVING);
    Iterator<WatchResponse> watch =
        ann.history().watch(WatchRequest.newBuilder().addNames(Ada.NAME).build());
    watch.next();
    Future<Customer> accepted;

    try (Connection psql = database.connect()) {
      psql.createStatement().execute("BEGIN; SELECT FROM records FOR UPDATE");
      accepted =
          CustomerServiceGrpc.newFutureStub(ann.channel())
              .updateCustomer(Ada.renaming(1, "Ada King"));
      await()
          .until(
              () ->
                  !database
                      .sql(
                          "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
                              + " AND wait_event_type = 'Lock'")
                      .isEmpty());

      server.terminate();

      assertThat(health.next().getStatus()).isEqualTo(NOT_SERVING);
      assertThatThrownBy(() -> watch.forEachRemaining(heartbeat -> {}))
          .hasMessageStartingWith("UNAVAILABLE");
    }
    assertThat(accepted.get().getVersion()).isEqualTo(2);
    assertThat(server.exitCode()).isZero();
  }

  @Test
  void healthFollowsTheDatabaseAndSavesResumeWithNoRestart() {
    Iterator<HealthCheckResponse> health = health();
    assertThat(health.next().getStatus()).isEqualTo(SERVING);

    database.goAway();
    assertThat(health.next().getStatus()).isEqualTo(NOT_SERVING);
    database.comeBack();

    assertThat(health.next().getStatus()).isEqualTo(SERVING);
    assertThat(Ada.rename(ann, 1, "Ada King").getVersion()).isEqualTo(2);
  }

  private Iterator<HealthCheckResponse> health() {
    return HealthGrpc.newBlockingStub(ann.channel()).watch(HealthCheckRequest.getDefaultInstance());
  }
}
