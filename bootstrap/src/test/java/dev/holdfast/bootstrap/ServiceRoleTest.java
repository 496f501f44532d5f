package dev.holdfast.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The role that owns nothing, with the very grants that the operations page gives it. */
@Timeout(60)
class ServiceRoleTest {
  private final String role = "service_" + UUID.randomUUID().toString().replace("-", "");
  private final TestServer owner = TestServer.start();

  @BeforeEach
  void grant() throws IOException {
    owner.stop();
    String page = Files.readString(Path.of("../docs/operations.md"));
    int start = page.indexOf("GRANT ");
    String grants = page.substring(start, page.indexOf("```", start));
    owner.database().sql("CREATE ROLE " + role + " LOGIN PASSWORD '" + role + "'");
    owner.database().sql(grants.replace("holdfast_service", role));
  }

  @AfterEach
  void drop() {
    owner.database().sql("DROP OWNED BY " + role + "; DROP ROLE " + role);
    owner.close();
  }

  @Test
  void itCanSaveReserveWatchAndVerify() {
    try (TestServer service =
        owner.another("--database-url=" + asService(owner.database()).reveal())) {
      HoldfastClient ann = service.client("ann");
      Iterator<WatchResponse> watch =
          ann.history().watch(WatchRequest.newBuilder().addNames(Ada.NAME).build());
      watch.next();

      Ada.create(ann);
      Ada.rename(ann, 1, "Ada King");
      ann.reservations().reserve(ReserveRequest.newBuilder().setName(Ada.NAME).build());

      assertThat(watch.next().getEventsList()).isNotEmpty();
      assertThat(service.run("history", Ada.NAME).out()).contains("ann");
      assertThat(service.run("verify").exitCode()).isZero();
    }
  }

  @Test
  void itCannotSwitchOffTheGuardOrRewriteTheJournal() throws SQLException {
    try (Connection service = asService(owner.database()).connect(10)) {
      assertThatThrownBy(
              () -> service.createStatement().execute("ALTER TABLE records DISABLE TRIGGER guard"))
          .hasMessageContaining("must be owner");
      assertThatThrownBy(() -> service.createStatement().execute("UPDATE journal SET comment = ''"))
          .hasMessageContaining("permission denied");
    }
  }

  @Test
  void onADatabaseThatIsBehindItIsToldToMigrateAsTheOwner() {
    try (TestDatabase behind = TestDatabase.empty()) {
      Run run = Run.of("migrate", "--database-url=" + asService(behind).reveal());

      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.err()).hasLineCount(1).contains("permission denied", "as its owner");
    }
  }

  private DatabaseUrl asService(TestDatabase database) {
    return DatabaseUrl.parse(database.url()).with("user", role).with("password", role);
  }
}
