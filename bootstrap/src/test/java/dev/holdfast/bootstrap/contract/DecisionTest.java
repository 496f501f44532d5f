package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.SCOPE_MISSING;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.v1.Action.ACTION_CREATE;
import static dev.holdfast.v1.Action.ACTION_DELETE;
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

class DecisionTest extends Story {
  private final Customer ada = alice.newCustomer();

  private static List<Decision> all(ListDecisionsRequest.Builder filters) {
    List<Decision> found = new ArrayList<>();
    var request = filters.clone().setPageSize(2);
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
  void aPlainRenewalAndACallRefusedForItsBearerTokenOrItsFormLeaveNoDecision() {
    alice.send(renew(alice.send(reserve(ada))));
    invalid(() -> alice.send(update(edit(ada).setEmail("nowhere"))), "customer.email");
    refused(
        SCOPE_MISSING,
        () -> new OperatorStubs(instances.one.client("eve", Scope.READ)).send(raise(ada)));
    refused(
        SCOPE_MISSING,
        () -> new OperatorStubs(instances.one.client("eve").actingFor("alice")).send(raise(ada)));

    assertThat(bob.verdicts(ada.getName())).containsExactly(VERDICT_SAVED, VERDICT_RESERVED);
  }

  @Test
  void decisionsAreFoundByEachFilterNewestFirstAndPageByPage() {
    String family = newId();
    String requestId = newId();
    Customer one = alice.send(createNew(customer()).setCustomerId(family + "-1"));
    Customer two =
        alice.send(
            createNew(Customer.newBuilder().setDisplayName("Two")).setCustomerId(family + "-2"));
    bob.send(raise(one).setRequestId(requestId));
    refused(VERSION_CONFLICT, () -> alice.send(raise(one)));
    bob.send(delete(two));
    var ours = ListDecisionsRequest.newBuilder().setPrefix("customers/" + family);

    List<Decision> five = all(ours);

    assertThat(five)
        .map(Decision::getAction)
        .containsExactly(ACTION_DELETE, ACTION_UPDATE, ACTION_UPDATE, ACTION_CREATE, ACTION_CREATE);
    assertThat(all(ours.clone().setOperator("bob"))).containsExactly(five.get(0), five.get(2));
    assertThat(all(ours.clone().setVerdict(VERDICT_CONFLICT))).containsExactly(five.get(1));
    assertThat(all(ours.clone().setChangedPath("credit_limit")))
        .containsExactly(five.get(2), five.get(4));
    assertThat(all(ours.clone().setOperator("alice").setVerdict(VERDICT_SAVED)))
        .containsExactly(five.get(3), five.get(4));
    assertThat(all(ListDecisionsRequest.newBuilder().setRequestId(requestId)))
        .containsExactly(five.get(2));
    assertThat(all(ListDecisionsRequest.newBuilder().setName(one.getName())))
        .containsExactly(five.get(1), five.get(2), five.get(4));
    assertThat(
            all(
                ours.clone()
                    .setStartTime(five.get(3).getDecideTime())
                    .setEndTime(five.get(1).getDecideTime())))
        .containsExactly(five.get(2), five.get(3));
    invalid(() -> all(ours.clone().setName(one.getName()).setVerdictValue(99)), "name", "verdict");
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
}
