package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.SCOPE_MISSING;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.v1.Action.ACTION_CREATE;
import static dev.holdfast.v1.Action.ACTION_UPDATE;
import static dev.holdfast.v1.Verdict.VERDICT_CONFLICT;
import static dev.holdfast.v1.Verdict.VERDICT_LOCKED;
import static dev.holdfast.v1.Verdict.VERDICT_RESERVED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.Timestamp;
import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListDecisionsResponse;
import dev.holdfast.v1.ReserveResponse;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DecisionTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  private static List<Decision> all(ListDecisionsRequest.Builder filters) {
    List<Decision> found = new ArrayList<>();
    var request = filters.clone().setPageSize(1);
    do {
      ListDecisionsResponse page = bob.send(request);
      found.addAll(page.getDecisionsList());
      request.setPageToken(page.getNextPageToken());
    } while (!request.getPageToken().isEmpty());
    return found;
  }

  @Test
  void aDecisionHoldsItsEvidenceAndTellsTheCallerFromTheOperator() {
    OperatorStubs zoe =
        new OperatorStubs(
            instances.one.client("portal", Scope.WRITE, Scope.DELEGATE).actingFor("Zoë 100%"));
    ReserveResponse grant = zoe.send(reserve(ada));
    String requestId = newId();

    Customer saved =
        zoe.send(
            raise(ada)
                .setReservationToken(grant.getToken())
                .setRequestId(requestId)
                .setComment("good year"));

    Decision decision = bob.decisions(ada.getName()).get(0);
    assertThat(decision)
        .isEqualTo(
            Decision.newBuilder()
                .setName(ada.getName())
                .setAction(ACTION_UPDATE)
                .setEntry("UpdateCustomer")
                .setCaller("portal")
                .setOperator("Zoë 100%")
                .setRequestId(requestId)
                .setCommitId(decision.getCommitId())
                .setExpectedVersion(1)
                .setActualVersion(1)
                .setNewVersion(2)
                .setReservation(grant.getReservation())
                .setLockWait(decision.getLockWait())
                .setVerdict(VERDICT_SAVED)
                .setReleased(true)
                .addChangedPaths("credit_limit")
                .setComment("good year")
                .setDecideTime(saved.getUpdateTime())
                .build());
    assertThat(saved.getUpdatedBy()).isEqualTo("Zoë 100%");
  }

  @Test
  void aRefusalIsADecisionAndNoDecisionHoldsAValueOrAToken() {
    String token = alice.send(reserve(ada)).getToken();
    refused(RECORD_RESERVED, () -> bob.send(update(edit(ada).setEmail("secret@example.com"))));
    alice.send(raise(ada).setReservationToken(token));
    refused(VERSION_CONFLICT, () -> bob.send(update(edit(ada).setEmail("secret@example.com"))));

    List<Decision> decisions = bob.decisions(ada.getName());

    assertThat(decisions)
        .extracting(
            Decision::getVerdict,
            Decision::getReason,
            Decision::getExpectedVersion,
            Decision::getActualVersion,
            Decision::getNewVersion,
            decision -> decision.getReservation().getHolder())
        .containsExactly(
            tuple(VERDICT_CONFLICT, "VERSION_CONFLICT", 1L, 2L, 0L, ""),
            tuple(VERDICT_SAVED, "", 1L, 1L, 2L, "alice"),
            tuple(VERDICT_LOCKED, "RECORD_RESERVED", 1L, 1L, 0L, "alice"),
            tuple(VERDICT_RESERVED, "", 0L, 1L, 0L, "alice"),
            tuple(VERDICT_SAVED, "", 0L, 0L, 1L, ""));
    assertThat(decisions.toString())
        .doesNotContain(token, "example.com", "Lovelace", "London", "USD");
  }

  @Test
  void aCallRefusedForItsBearerTokenOrItsFormLeaveNoDecision() {
    invalid(() -> alice.send(update(edit(ada).setEmail("nowhere"))), "customer.email");
    refused(
        SCOPE_MISSING,
        () -> new OperatorStubs(instances.one.client("eve", Scope.READ)).send(raise(ada)));
    refused(
        SCOPE_MISSING,
        () -> new OperatorStubs(instances.one.client("eve").actingFor("alice")).send(raise(ada)));

    assertThat(bob.verdicts(ada.getName())).containsExactly(VERDICT_SAVED);
  }

  @Test
  void timeFiltersReachFromTheFirstYearToTheLast() {
    var always =
        ListDecisionsRequest.newBuilder()
            .setName(ada.getName())
            .setStartTime(Timestamp.newBuilder().setSeconds(-62_135_596_800L))
            .setEndTime(Timestamp.newBuilder().setSeconds(253_402_300_799L).setNanos(999_999_999));

    assertThat(all(always)).hasSize(1);
  }

  @Test
  void eachFilterOfTheRequestReachesTheSearch() {
    String requestId = newId();
    Customer raised = bob.send(raise(ada).setRequestId(requestId));
    var ours = ListDecisionsRequest.newBuilder().setPrefix(ada.getName());

    List<Decision> both = all(ours);

    assertThat(both).map(Decision::getAction).containsExactly(ACTION_UPDATE, ACTION_CREATE);
    assertThat(all(ours.clone().setOperator("bob"))).containsExactly(both.get(0));
    assertThat(all(ours.clone().setVerdict(VERDICT_CONFLICT))).isEmpty();
    assertThat(all(ours.clone().setChangedPath("email"))).containsExactly(both.get(1));
    assertThat(all(ours.clone().setRequestId(requestId))).containsExactly(both.get(0));
    assertThat(all(ours.clone().setStartTime(raised.getUpdateTime()))).containsExactly(both.get(0));
    assertThat(all(ours.clone().setEndTime(raised.getUpdateTime()))).containsExactly(both.get(1));
    invalid(() -> all(ours.clone().setName(ada.getName()).setVerdictValue(99)), "name", "verdict");
  }
}
