package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Customer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VerifyCommandTest {
  @AutoClose private final TestServer server = TestServer.start();

  @BeforeEach
  void createCustomers() {
    HoldfastClient alice = server.client("alice");
    for (String id : List.of("changed", "deleted", "sound")) {
      alice.run(
          work ->
              work.create(
                  Customer.newBuilder().setName("customers/" + id).setDisplayName("Ada").build()));
    }
  }

  @Test
  void aSoundDatabasePasses() {
    Run run = server.run("verify");

    assertThat(run.out()).isEqualTo("Checked 3 records and 3 decisions: all agree.\n");
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void aChangedAnInsertedAndADeletedRowAreEachNamed() {
    server.database().sql("alter table records disable trigger user");
    server
        .database()
        .sql(
            "update records set fields = '{\"display_name\":\"Eve\"}' where name = 'customers/changed'");
    server
        .database()
        .sql("update records set name = 'customers/inserted' where name = 'customers/deleted'");

    Run run = server.run("verify");

    assertThat(run.out())
        .containsPattern("customers/changed.*ROW_CHANGED")
        .containsPattern("customers/inserted.*ROW_INSERTED")
        .containsPattern("customers/deleted.*ROW_DELETED")
        .contains("3 findings")
        .doesNotContain("customers/sound");
    assertThat(run.exitCode()).isEqualTo(1);
  }
}
