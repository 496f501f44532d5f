package dev.holdfast.adapters.postgres;

import static dev.holdfast.application.Outcomes.answerOf;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.patch;
import static dev.holdfast.application.kinds.Bank.newAccount;
import static dev.holdfast.application.kinds.Bank.newLoan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.kinds.PostgresDeclarations;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.application.commit.Catalogs;
import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.DeclarationPort;
import dev.holdfast.application.port.KindsContract;
import dev.holdfast.application.port.Ports;
import dev.holdfast.application.port.WritePort;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.record.RecordName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresKindsTest extends KindsContract {
  @AutoClose private final TestDatabase postgres = TestDatabase.create();
  private final Database database = new Database(postgres.dataSource());

  @Override
  protected DeclarationPort declarations() {
    return new PostgresDeclarations(database);
  }

  @Override
  protected Ports ports(Catalogs catalogs, CommitObserver observer) {
    return TestStore.portsOn(database, new RowReader(catalogs), observer);
  }

  @Test
  void publishingOutwaitsTheOlderGenerationWhileSavesGoOn() {
    declare("plain");
    long older = store.declarations().latestNumber();
    CompletableFuture<OptionalLong> published;
    try (WritePort.Transaction slow = begin()) {
      assertThat(slow.lock(Set.of(), Set.of()).generation()).isEqualTo(older);
      published =
          CompletableFuture.supplyAsync(
              () ->
                  store
                      .declarations()
                      .publish(older, declaration(2, "branch", ""), null, List.of()),
              task -> new Thread(task).start());
      await()
          .until(
              () ->
                  !postgres
                      .sql(
                          "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'")
                      .isEmpty());

      alice.save(Edits.create("accounts/", "a", patch("branch", "York"), ""));
      refused(RefusalReason.RULE_VIOLATED, () -> alice.save(newAccount("b", "DE2", 0)));

      assertThat(published).isNotDone();
    }
    assertThat(answerOf(published)).hasValue(store.declarations().latestNumber());
  }

  @Test
  void aDeclarationThatFailsAtItsViewsLeavesTheKindsAsTheyWere() throws SQLException {
    declare("plain");
    try (Connection reader = postgres.connect()) {
      reader.createStatement().execute("BEGIN; SELECT FROM loans");

      assertThatThrownBy(() -> declare("")).hasMessageContaining("still open");
    }

    assertThat(store.declarations().latest().coming()).isNull();
    alice.save(newLoan("1", "a", "1 USD"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1]",
        "7",
        "{\"iban\": {}}",
        "{\"iban\": \"\\u0000\"}",
        "{\"iban\": \"\\ud800\"}"
      })
  void aDamagedRowStopsNoSurvey(String fields) {
    declare("plain");
    alice.commit(newAccount("a", "DE0", 0), newAccount("b", "DE1", 0), newAccount("c", "DE1", 0));
    alice.commit(
        newLoan("1", "a", "1 USD"), newLoan("2", "b", "1 USD"), newLoan("3", "b", "1 USD"));
    alice.commit(newLoan("4", "b", "1 USD"), newLoan("5", "nobody", "1 USD"));
    postgres.byHand(
        "UPDATE records SET fields = '"
            + fields
            + "' WHERE name IN ('accounts/a', 'loans/2');"
            + "UPDATE records SET name = 'loans/4 ', fields = '{\"account\": \"\"}' WHERE name = 'loans/4'");

    assertThat(store.survey().duplicate(IBAN))
        .map(RecordName::value)
        .containsExactly("accounts/b", "accounts/c");
    assertThat(store.survey().dangling(ACCOUNT).map(RecordName::value)).contains("loans/5");
    assertThat(scanAccounts())
        .endsWith("exposure loans/3", "accounts/b", "accounts/c")
        .doesNotContain("exposure loans/2");
  }
}
