package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.REQUEST_ID_REUSED;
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
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.v1.Verdict.VERDICT_REPLAYED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestIdTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();
  private final String id = newId();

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
  void aCommitAndAReserveCarryTheirIdsToo() {
    var commit = commit(raise(ada)).setRequestId(id);
    var reserve = reserve(ada).setRequestId(newId());
    alice.send(commit);
    ReserveResponse grant = alice.send(reserve);

    assertThat(alice.send(commit)).map(WriteResult::getVerdict).containsExactly(VERDICT_REPLAYED);
    assertThat(alice.send(reserve)).isEqualTo(grant);
    refused(REQUEST_ID_REUSED, () -> alice.send(reserve.setRequestId(id)));
  }
}
