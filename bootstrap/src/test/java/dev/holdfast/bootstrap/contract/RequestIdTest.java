package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.REQUEST_ID_REUSED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_LOST;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.release;
import static dev.holdfast.bootstrap.contract.Requests.reliedOn;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.Verdict.VERDICT_REPLAYED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestIdTest extends Story {
  private final Customer ada = alice.newCustomer();
  private final String id = newId();

  @Test
  void aRetryAfterALostReplyGetsTheFirstSuccessUnchangedFromAnyInstance() {
    var request = raise(ada).setRequestId(id);
    Customer first = alice.send(request);
    bob.send(delete(bob.send(raise(first))));

    assertThat(new OperatorStubs(instances.two.client("alice")).send(request)).isEqualTo(first);
    assertThat(alice.verdicts(ada.getName()))
        .containsExactly(
            VERDICT_SAVED, VERDICT_SAVED, VERDICT_SAVED, VERDICT_SAVED, VERDICT_REPLAYED);
  }

  @Test
  void aRetryIsSafeOnAnInstanceThatStartedLater() {
    var request = delete(ada).setRequestId(id);
    Customer first = alice.send(request);

    try (TestServer later = instances.one.another()) {
      assertThat(new OperatorStubs(later.client("alice")).send(request)).isEqualTo(first);
    }
  }

  @Test
  void thirtyTwoCallsAtOnceWithOneIdSaveOnceAndAllSucceed() {
    List<OperatorStubs> tabs = List.of(alice, new OperatorStubs(instances.two.client("alice")));

    List<Customer> raised = atOnce(32, n -> tabs.get(n % 2).send(raise(ada).setRequestId(id)));
    List<Customer> created =
        atOnce(
            32,
            n ->
                tabs.get(n % 2)
                    .send(createNew(customer()).clearCustomerId().setRequestId("new " + id)));

    assertThat(raised).containsOnly(alice.reread(ada));
    assertThat(raised.get(0).getVersion()).isEqualTo(2);
    assertThat(created).containsOnly(created.get(0));
  }

  @Test
  void aCreateWithoutAnIdNeedsARequestId() {
    invalid(() -> alice.send(createNew(customer()).clearCustomerId()), "request_id");
    invalid(() -> alice.send(createNew(orderOf(ada)).clearOrderId()), "request_id");
    invalid(() -> alice.send(note("orders/1", "Hello.").clearOrderNoteId()), "request_id");
    invalid(() -> alice.send(commit(createNew(customer()).clearCustomerId())), "request_id");
  }

  @Test
  void anIdIsPrivateToItsOperator() {
    Customer second = alice.send(raise(ada).setRequestId(id));

    refused(VERSION_CONFLICT, () -> bob.send(raise(ada).setRequestId(id)));
    assertThat(bob.send(raise(second).setRequestId(id)).getVersion()).isEqualTo(3);
  }

  @Test
  void aRefusalIsJudgedAfresh() {
    ReserveResponse grant = alice.send(reserve(ada));
    var request = raise(ada).setRequestId(id);
    refused(RECORD_RESERVED, () -> bob.send(request));

    alice.send(release(grant));

    assertThat(bob.send(request).getVersion()).isEqualTo(2);
  }

  @Test
  void theSameIdOnADifferentRequestIsAnError() {
    Customer raised = alice.send(raise(ada).setRequestId(id));
    Customer other = alice.newCustomer();

    refused(
        REQUEST_ID_REUSED,
        () -> alice.send(update(edit(ada).setCreditLimit(usd(5))).setRequestId(id)));
    refused(REQUEST_ID_REUSED, () -> alice.send(raise(raised).setRequestId(id)));
    refused(REQUEST_ID_REUSED, () -> alice.send(raise(other).setRequestId(id)));
    refused(REQUEST_ID_REUSED, () -> alice.send(raise(ada).setMerge(true).setRequestId(id)));
    refused(REQUEST_ID_REUSED, () -> alice.send(delete(ada).setRequestId(id)));
    refused(REQUEST_ID_REUSED, () -> alice.send(reserve(ada).setRequestId(id)));
    assertThat(alice.reread(ada)).isEqualTo(raised);
  }

  @Test
  void theOrderOfAttributesAndPathsDoesNotMakeADifferentRequest() {
    Customer first =
        alice.send(
            update(
                    edit(ada).putAttributes("a", "1").putAttributes("b", "2"),
                    "attributes.a",
                    "attributes.b")
                .setRequestId(id));

    assertThat(
            alice.send(
                update(
                        edit(ada).putAttributes("b", "2").putAttributes("a", "1"),
                        "attributes.b",
                        "attributes.a")
                    .setRequestId(id)))
        .isEqualTo(first);
  }

  @Test
  void aSaveThatChangedNothingIsASuccessToo() {
    var request = update(ada.toBuilder()).setRequestId(id);
    alice.send(request);
    bob.send(raise(ada));

    assertThat(alice.send(request)).isEqualTo(ada);
  }

  @Test
  void aRetryOfASaveThatReleasedItsReservationSucceeds() {
    var request =
        raise(ada).setReservationToken(alice.send(reserve(ada)).getToken()).setRequestId(id);
    Customer first = alice.send(request);
    bob.send(reserve(ada));

    assertThat(alice.send(request)).isEqualTo(first);
  }

  @Test
  void aRetriedReserveGetsTheSameGrantUntilThatHasEnded() {
    var request = reserve(ada).setRequestId(id);
    ReserveResponse grant = alice.send(request);

    assertThat(alice.send(request)).isEqualTo(grant);
    alice.send(release(grant));
    refused(RESERVATION_LOST, () -> alice.send(request));
    alice.send(reserve(ada));
    refused(RESERVATION_LOST, () -> alice.send(request));
  }

  @Test
  void aRetriedCommitNamesTheSameRecordsAndVersions() {
    var unnamed = createNew(customer()).clearCustomerId();
    var request =
        commit(unnamed, raise(ada), unnamed, update(edit(ada).setEmail("")))
            .addReads(reliedOn(alice.newCustomer()))
            .setRequestId(id);
    List<WriteResult> first = alice.send(request);

    List<WriteResult> again = alice.send(request);

    assertThat(first)
        .extracting(WriteResult::getName)
        .hasSize(4)
        .containsOnlyOnce(first.get(0).getName());
    assertThat(again)
        .map(WriteResult::getName)
        .isEqualTo(first.stream().map(WriteResult::getName).toList());
    assertThat(again).map(WriteResult::getVersion).containsExactly(1L, 2L, 1L, 2L);
    assertThat(again).map(WriteResult::getVerdict).containsOnly(VERDICT_REPLAYED);
  }
}
