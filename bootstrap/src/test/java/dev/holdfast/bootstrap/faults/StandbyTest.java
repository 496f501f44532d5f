package dev.holdfast.bootstrap.faults;

import static dev.holdfast.bootstrap.faults.WaitLimit.waitFor;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.NOT_SERVING;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.SERVING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Closer;
import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import dev.holdfast.adapters.postgres.migration.Migrations;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.GetCustomerRequest;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real pair, and an instance whose role has only the grants of the operations page. */
class StandbyTest {
  private static final Closer STARTED = Closer.create();

  private static ReplicatedPair pair;

  /** A plain channel, as the client would send a refused save again. */
  private static Channel ann;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException, InterruptedException, SQLException {
    pair = STARTED.register(new ReplicatedPair(home));
    pair.start();
    Migrations.apply(DatabaseUrl.parse(urlOf("holdfast")));
    String page = Files.readString(Path.of("../docs/operations.md"));
    int grants = page.indexOf("GRANT ");
    pair.primary().ask("CREATE ROLE holdfast_service LOGIN");
    pair.primary().ask(page.substring(grants, page.indexOf("```", grants)));
    TestServer server = TestServer.start("--database-url=" + urlOf("holdfast_service"));
    STARTED.register(server::close);
    ann = server.client("ann").channel();
    create("ada");
  }

  @AfterAll
  static void stop() throws IOException {
    STARTED.close();
  }

  @Test
  void whileItIsSilentSavesAreRefusedReadsGoOnAndNoBackendsPileUp() throws SQLException {
    pair.replication().silence();

    assertThatThrownBy(() -> create("in-doubt")).matches(has(Status.Code.UNKNOWN));
    awaitHealth(NOT_SERVING);
    for (int save = 0; save < 20; save++) {
      assertThatThrownBy(() -> create("refused")).matches(has(Status.Code.UNAVAILABLE));
    }
    assertThat(read("ada").getVersion()).isEqualTo(1);
    assertThatThrownBy(() -> read("in-doubt")).matches(has(Status.Code.NOT_FOUND));
    assertThat(waitingBackends()).as("the one save, and perhaps the feed").isBetween(1, 2);

    pair.replication().restore();

    awaitHealth(SERVING);
    waitFor("the save in doubt").ignoreExceptions().until(() -> read("in-doubt").getVersion() == 1);
    assertThat(create("refused").getVersion()).isEqualTo(1);
  }

  @Test
  void anIdleInstanceNoticesThatItHasStopped() throws Exception {
    Postgres standby = pair.servers().get(1);
    standby.halt();

    awaitHealth(NOT_SERVING);
    assertThatThrownBy(() -> create("later")).matches(has(Status.Code.UNAVAILABLE));
    standby.start();

    awaitHealth(SERVING);
    assertThat(create("later").getVersion()).isEqualTo(1);
  }

  private static Predicate<Throwable> has(Status.Code code) {
    return failure -> Status.fromThrowable(failure).getCode() == code;
  }

  private static int waitingBackends() throws SQLException {
    return Integer.parseInt(
        pair.primary().ask("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"));
  }

  private static void awaitHealth(ServingStatus status) {
    var health = HealthGrpc.newBlockingStub(ann);
    waitFor("health to be " + status)
        .until(() -> health.check(HealthCheckRequest.getDefaultInstance()).getStatus() == status);
  }

  private static Customer create(String id) {
    return CustomerServiceGrpc.newBlockingStub(ann)
        .createCustomer(
            CreateCustomerRequest.newBuilder()
                .setCustomerId(id)
                .setCustomer(Customer.newBuilder().setDisplayName(id))
                .build());
  }

  private static Customer read(String id) {
    return CustomerServiceGrpc.newBlockingStub(ann)
        .getCustomer(GetCustomerRequest.newBuilder().setName("customers/" + id).build());
  }

  private static String urlOf(String role) {
    return "postgres://%s@127.0.0.1:%d/postgres"
        .formatted(role, pair.primary().port().orElseThrow());
  }
}
