package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_DELETED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PAID;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PENDING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.rpc.PreconditionFailure;
import com.google.rpc.ResourceInfo;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.OrderNote;
import dev.holdfast.v1.PaymentStatus;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrderTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  @Test
  void aNewOrderIsPending() {
    Order order = alice.send(createNew(orderOf(ada)));

    assertThat(order.getPaymentStatus()).isEqualTo(PAYMENT_STATUS_PENDING);
    assertThat(order.getVersion()).isEqualTo(1);
    assertThat(bob.reread(order)).isEqualTo(order);
    assertThat(bob.send(update(order.toBuilder(), "*"))).isEqualTo(order);
  }

  @Test
  void aStatusThatDoesNotExistIsInvalid() {
    invalid(
        () -> alice.send(createNew(orderOf(ada).setPaymentStatusValue(99))),
        "order.payment_status");
  }

  @Test
  void anOrderIsForACustomerWhoExists() {
    String nobody = "customers/" + newId();
    alice.send(delete(ada));

    Refused unknown =
        refused(RECORD_NOT_FOUND, () -> alice.send(createNew(orderOf(ada).setCustomer(nobody))));

    assertThat(unknown.detail(ResourceInfo.class).getResourceName()).isEqualTo(nobody);
    refused(RECORD_DELETED, () -> alice.send(createNew(orderOf(ada))));
    invalid(() -> alice.send(createNew(orderOf(ada).clearCustomer())), "order.customer");
    invalid(() -> alice.send(createNew(orderOf(ada).setCustomer("orders/1"))), "order.customer");
  }

  @Test
  void aRefusalNamesTheRuleSuchAsThatAnOrderStaysItsCustomers() {
    Order paid = alice.send(createNew(orderOf(ada).setPaymentStatus(PAYMENT_STATUS_PAID)));

    assertBreaks("CUSTOMER_FIXED", edit(paid).setCustomer(alice.newCustomer().getName()));
    assertBreaks("PAYMENT_TRANSITION", edit(paid).setPaymentStatus(PAYMENT_STATUS_PENDING));
    assertBreaks("TOTAL_FIXED", edit(paid).setTotal(usd(597)));
  }

  private static void assertBreaks(String rule, Order.Builder edit) {
    Refused refusal = refused(RULE_VIOLATED, () -> alice.send(update(edit)));

    assertThat(refusal.detail(PreconditionFailure.class).getViolationsList())
        .extracting(
            PreconditionFailure.Violation::getType, PreconditionFailure.Violation::getSubject)
        .containsExactly(tuple(rule, edit.getName()));
  }

  @Test
  void ofTwoAgentsWhoReadOneVersionExactlyOneReachesTheNext() {
    Order order = alice.send(createNew(orderOf(ada)));

    List<Boolean> saved =
        atOnce(
            2,
            agent ->
                wins(
                    () -> (agent == 0 ? alice : bob).send(update(edit(order).setTotal(usd(597)))),
                    VERSION_CONFLICT));

    assertThat(saved).containsExactlyInAnyOrder(true, false);
    assertThat(alice.reread(order).getVersion()).isEqualTo(2);
  }

  @Test
  void aNoteWaitsForNeitherReservationNorRowLockAndLeavesTheOrderAlone() throws SQLException {
    Order order = alice.send(createNew(orderOf(ada)));
    Order reserved = alice.send(reserve(order)).getRecord().getOrder();

    try (Connection psql = instances.lockRow(order.getName())) {
      OrderNote note = bob.send(note(order.getName(), "Called back.").setOrderNoteId("n1"));

      assertThat(note)
          .isEqualTo(
              OrderNote.newBuilder()
                  .setName(order.getName() + "/notes/n1")
                  .setVersion(1)
                  .setText("Called back.")
                  .setAuthor("bob")
                  .setCreateTime(note.getCreateTime())
                  .build());
    }
    assertThat(alice.reread(order)).isEqualTo(reserved);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_NONE,
      names = {"UNRECOGNIZED", ".*UNSPECIFIED"})
  void eachStatusComesBackAsItWasSent(PaymentStatus status) {
    Order order = alice.send(createNew(orderOf(ada).setPaymentStatus(status)));

    assertThat(bob.reread(order).getPaymentStatus()).isEqualTo(status);
  }

  @Test
  void aNoteNeedsTextAndAnOrdersNameAndIsListedUnderIt() {
    String order = alice.newOrder().getName();

    OrderNote written =
        alice.send(note(order, "Called back.").clearOrderNoteId().setRequestId(newId()));

    var request = ListOrderNotesRequest.newBuilder().setParent(order).build();
    assertThat(bob.orders().listOrderNotes(request).getOrderNotesList()).containsExactly(written);
    invalid(() -> alice.send(note(ada.getName(), "")), "parent", "order_note.text");
  }
}
