package dev.holdfast.bootstrap.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.bootstrap.Ada;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.DeleteCustomerRequest;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a site has set in its database must not undo a guarantee. */
@Timeout(120)
class SiteSettingsTest {
  @Test
  void aCommitThatNoStandbyHasIsNotAcknowledgedThoughWarningsAreOff(@TempDir Path home)
      throws Exception {
    try (ReplicatedPair pair = new ReplicatedPair(home)) {
      pair.start();
      pair.primary().ask("ALTER ROLE holdfast SET client_min_messages = error");
      String url =
          "--database-url=postgres://holdfast@127.0.0.1:"
              + pair.primary().port().orElseThrow()
              + "/postgres";
      try (TestServer server = TestServer.start(url)) {
        HoldfastClient alice = server.client("alice");
        Ada.create(alice);

        pair.servers().get(1).halt();

        var save =
            CustomerServiceGrpc.newFutureStub(alice.channel())
                .deleteCustomer(
                    DeleteCustomerRequest.newBuilder().setName(Ada.NAME).setVersion(1).build());
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () -> {
                  pair.cancelWaitingCommits();
                  return save.isDone();
                });

        assertThatThrownBy(save::get).hasMessageContaining("may or may not have been saved");
      }
    }
  }

  @Test
  void aSitesNoticesAndWarningsPutNoSaveInDoubt() {
    try (TestServer server = TestServer.start()) {
      server
          .database()
          .sql(
              """
          CREATE FUNCTION speak() RETURNS trigger LANGUAGE plpgsql
          AS $$ BEGIN RAISE NOTICE 'hello'; RAISE INFO 'hello'; RAISE WARNING 'hello'; RETURN NULL; END $$;
          CREATE TRIGGER speak AFTER INSERT ON journal EXECUTE FUNCTION speak()
          """);

      assertThat(
              CustomerServiceGrpc.newBlockingStub(server.client("alice").channel())
                  .createCustomer(
                      CreateCustomerRequest.newBuilder()
                          .setCustomerId("ada")
                          .setCustomer(Customer.newBuilder().setDisplayName("Ada"))
                          .build())
                  .getVersion())
          .isEqualTo(1);
    }
  }

  @Test
  void aWritersTransactionEndsAfterEightSecondsWhateverTheSitesOwnLimit() throws SQLException {
    try (TestDatabase database = TestDatabase.create();
        Connection writer = database.connect();
        Statement sql = writer.createStatement()) {
      assumeTrue(writer.getMetaData().getDatabaseMajorVersion() >= 17);
      sql.execute("SET transaction_timeout = '1h'");

      assertThatThrownBy(() -> sql.execute("BEGIN; SELECT holdfast_write(); SELECT pg_sleep(20)"))
          .hasMessageContaining("transaction timeout");
    }
  }
}
