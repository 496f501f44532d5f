package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Event;
import dev.holdfast.v1.VerifyResponse;
import dev.holdfast.v1.WatchRequest;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
  @AutoClose private static final TwoInstances instances = new TwoInstances();
  private final OperatorStubs alice = instances.alice;
  private final OperatorStubs bob = instances.bob;
  private final Customer ada = alice.newCustomer();

  /**
   * Runs SQL on Ada's rows with the guard off, and returns the problems that Verify then has with
   * her.
   */
  private List<String> problemsAfter(String sql) {
    assertThat(problems(ada.getName())).isEmpty();
    instances.force(sql.replace("ada", "name = '" + ada.getName() + "'"));
    return problems(ada.getName());
  }

  private List<String> problems(String name) {
    return bob.verify().stream()
        .flatMap(report -> report.getFindingsList().stream())
        .filter(finding -> finding.getName().equals(name))
        .map(VerifyResponse.Finding::getProblem)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fields = '{\"display_name\": \"Eve\"}'",
        "fields = '[]'",
        "version = 7",
        "deleted = true",
        "updated_by = 'eve'"
      })
  void aChangedRowIsFound(String change) {
    assertThat(problemsAfter("UPDATE records SET " + change + " WHERE ada"))
        .containsExactly("ROW_CHANGED");
  }

  @Test
  void aReservationAtAForgedVersionReachesWatchersWithoutARecord() {
    instances.force("UPDATE records SET version = 7 WHERE name = '" + ada.getName() + "'");

    try (Watching watch = bob.watch(WatchRequest.newBuilder().addNames(ada.getName()))) {
      bob.send(reserve(ada));

      Event event = watch.take(1).get(0);
      assertThat(event.getDecision().getActualVersion()).isEqualTo(7);
      assertThat(event.hasRecord()).isFalse();
    }
  }

  @Test
  void aDeletedRowIsFound() {
    assertThat(problemsAfter("DELETE FROM records WHERE ada")).containsExactly("ROW_DELETED");
  }

  @Test
  void anInsertedRowIsFoundWhateverItsName() {
    instances.force(
        "INSERT INTO records (name, version, fence, create_time, update_time, deleted, updated_by, fields) VALUES ('not a name', 1, 0, now(), now(), false, 'eve', '{}')");

    assertThat(problems("not a name")).containsExactly("ROW_INSERTED");
  }

  @Test
  void aMissingRevisionIsFound() {
    alice.send(raise(alice.send(raise(ada))));

    assertThat(problemsAfter("DELETE FROM journal WHERE ada AND version = 2"))
        .containsExactly("VERSION_MISSING");
  }

  @Test
  void aMissingLastRevisionIsFound() {
    alice.send(raise(ada));

    assertThat(problemsAfter("DELETE FROM journal WHERE ada AND version = 2"))
        .containsExactly("ROW_CHANGED");
  }

  @Test
  void anOldRevisionWithAnotherFieldChangedIsFound() {
    alice.send(raise(ada));

    assertThat(
            problemsAfter(
                "UPDATE journal SET fields = replace(fields::text, 'London', 'Paris')::json WHERE ada AND version = 1"))
        .containsExactly("REVISION_CHANGED");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "expected_version = 9 WHERE verdict = 'SAVED' AND version = 2",
        "verdict = 'MERGED' WHERE verdict = 'SAVED' AND version = 2",
        "verdict = 'UNCHANGED', reason = NULL WHERE verdict = 'CONFLICT'",
        "verdict = 'UNCHANGED', reason = NULL WHERE verdict = 'LOCKED'",
        "circumstances = NULL WHERE verdict = 'LOCKED'",
        "verdict = 'NONSENSE' WHERE verdict = 'LOCKED'"
      })
  void aForgedVerdictIsFound(String forgery) {
    Customer raised = alice.send(raise(ada));
    refused(VERSION_CONFLICT, () -> bob.send(raise(ada)));
    alice.send(reserve(ada));
    refused(RECORD_RESERVED, () -> bob.send(raise(raised)));

    assertThat(problemsAfter("UPDATE journal SET " + forgery + " AND ada"))
        .containsExactly("VERDICT_WRONG");
  }
}
