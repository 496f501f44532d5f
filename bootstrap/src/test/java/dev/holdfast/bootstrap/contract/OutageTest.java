package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.meanwhile;
import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.ExpectedError.CURSOR_EXPIRED;
import static dev.holdfast.bootstrap.contract.ExpectedError.DATABASE_UNAVAILABLE;
import static dev.holdfast.bootstrap.contract.ExpectedError.INTERNAL;
import static dev.holdfast.bootstrap.contract.ExpectedError.OUTCOME_UNKNOWN;
import static dev.holdfast.bootstrap.contract.ExpectedError.OVERLOADED;
import static dev.holdfast.bootstrap.contract.ExpectedError.SHUTTING_DOWN;
import static dev.holdfast.bootstrap.contract.Refused.failure;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static dev.holdfast.v1.Verdict.VERDICT_UNSPECIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.rpc.Code;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.UpdateCustomerRequest;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WriteResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** What callers are told when the database or an instance lets them down. */
class OutageTest {
  @AutoClose private final TwoInstances instances = new TwoInstances();
  private final OperatorStubs alice = instances.alice;
  private final Customer ada = alice.newCustomer();

  @Waits
  void aCommitCutOffHasAnUnknownOutcomeAndIsSafeToResendOnlyWithARequestId() throws SQLException {
    var request = raise(ada).setRequestId("r");

    try (Connection gate = instances.holdBackCommitsOf(ada.getName())) {
      Refused blind = cutOff(raise(ada));

      assertThat(blind.status().getCode()).isEqualTo(Code.UNKNOWN_VALUE);
      assertThat(blind.reason()).isEqualTo("OUTCOME_UNKNOWN");
      cutOff(request).because(OUTCOME_UNKNOWN);
    }

    assertThat(alice.send(request).getVersion()).isEqualTo(2);
  }

  private Refused cutOff(UpdateCustomerRequest.Builder request) {
    Future<Customer> save = meanwhile(() -> alice.send(request));
    instances.sql("SELECT pg_terminate_backend(" + instances.heldBackCommit() + ", 10000)");
    return failure(() -> outcome(save));
  }

  @Waits
  void withoutItsDatabaseAnInstanceSaysSoAndThenRecovers() {
    instances.one.database().goAway();

    refused(DATABASE_UNAVAILABLE, () -> alice.send(raise(ada)));
    refused(DATABASE_UNAVAILABLE, () -> alice.reread(ada));
    instances.one.database().comeBack();

    soon().until(() -> wins(() -> alice.send(raise(ada)), DATABASE_UNAVAILABLE));
  }

  @Waits
  void aCursorThatARestoreRolledBackHasExpiredEvenOnceTheFeedHasGrownPastIt() {
    String kept;
    String lost;
    try (Watching watch = alice.watch(WatchRequest.newBuilder())) {
      kept = watch.first.getCursor();
      String name = alice.newCustomer().getName();
      lost = watch.nextMessage().getCursor();

      instances.force(
          """
          DELETE FROM feed WHERE position > 1;
          DELETE FROM journal WHERE name = '%1$s';
          DELETE FROM records WHERE name = '%1$s'
          """
              .formatted(name));

      refused(CURSOR_EXPIRED, () -> watch.take(1));
    }
    refused(CURSOR_EXPIRED, () -> alice.watch(WatchRequest.newBuilder().setCursor(lost)));
    Customer raised = alice.send(raise(ada));
    alice.send(raise(raised));

    refused(CURSOR_EXPIRED, () -> alice.watch(WatchRequest.newBuilder().setCursor(lost)));
    try (Watching watch = alice.watch(WatchRequest.newBuilder().setCursor(kept))) {
      assertThat(watch.take(1).get(0).getRecord().getCustomer()).isEqualTo(raised);
    }
  }

  @Waits
  void anInstanceTakesFiveHundredWatchersAndSendsThemElsewhereWhenItStops() {
    List<Watching> watchers =
        IntStream.range(0, 500).mapToObj(n -> alice.watch(WatchRequest.newBuilder())).toList();

    refused(OVERLOADED, () -> alice.watch(WatchRequest.newBuilder()));
    instances.one.stop();

    refused(SHUTTING_DOWN, () -> watchers.get(0).take(1));
    Customer raised = instances.bob.send(raise(ada));
    try (Watching resumed =
        instances.bob.watch(
            WatchRequest.newBuilder().setCursor(watchers.get(0).first.getCursor()))) {
      assertThat(resumed.take(1).get(0).getRecord().getCustomer()).isEqualTo(raised);
    }
  }

  @Waits
  void aDamagedRowFailsAloneAndTellsTheCallerNothingOfItself() {
    Customer sound = alice.newCustomer();
    instances.force(
        "UPDATE records SET fields = '[\"secret\"]' WHERE name = '" + ada.getName() + "'");

    List<WriteResult> results = alice.send(batch(raise(ada), raise(sound)));

    assertThat(results)
        .map(WriteResult::getVerdict)
        .containsExactly(VERDICT_UNSPECIFIED, VERDICT_SAVED);
    new Refused(results.get(0).getStatus()).because(INTERNAL);
    assertThat(refused(INTERNAL, () -> alice.reread(ada)).toString())
        .doesNotContain("secret", "Exception");
  }
}
