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
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_AUTHORIZED;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_CANCELLED;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PAID;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PENDING;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_REFUNDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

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
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OrderTest extends Story {
  private static final Map<PaymentStatus, Set<PaymentStatus>> MAY_BECOME =
      Map.of(
          PAYMENT_STATUS_PENDING,
              Set.of(PAYMENT_STATUS_AUTHORIZED, PAYMENT_STATUS_PAID, PAYMENT_STATUS_CANCELLED),
          PAYMENT_STATUS_AUTHORIZED,
              Set.of(PAYMENT_STATUS_PENDING, PAYMENT_STATUS_PAID, PAYMENT_STATUS_CANCELLED),
          PAYMENT_STATUS_PAID, Set.of(PAYMENT_STATUS_REFUNDED),
          PAYMENT_STATUS_REFUNDED, Set.of(),
          PAYMENT_STATUS_CANCELLED, Set.of());

  private final Customer ada = alice.newCustomer();

  static Stream<Arguments> statusPairs() {
    List<PaymentStatus> all = MAY_BECOME.keySet().stream().sorted().toList();
    return all.stream().flatMap(from -> all.stream().map(to -> arguments(from, to)));
  }

  @Test
  void aNewOrderIsPending() {
    Order order = alice.send(createNew(orderOf(ada)));

    assertThat(order.getPaymentStatus()).isEqualTo(PAYMENT_STATUS_PENDING);
    assertThat(order.getVersion()).isEqualTo(1);
    assertThat(bob.reread(order)).isEqualTo(order);
    assertThat(bob.send(update(order.toBuilder(), "*"))).isEqualTo(order);
  }

  @ParameterizedTest
  @MethodSource("statusPairs")
  void aStatusMovesOnlyAlongItsArrowsAndATotalOnlyNextToPending(
      PaymentStatus from, PaymentStatus to) {
    Order plain = alice.send(createNew(orderOf(ada).setPaymentStatus(from)));
    Order repriced = alice.send(createNew(orderOf(ada).setPaymentStatus(from)));
    boolean arrow = from == to || MAY_BECOME.get(from).contains(to);
    boolean pending = from == PAYMENT_STATUS_PENDING || to == PAYMENT_STATUS_PENDING;

    assertThat(wins(() -> bob.send(update(edit(plain).setPaymentStatus(to))), RULE_VIOLATED))
        .isEqualTo(arrow);
    assertThat(
            wins(
                () -> bob.send(update(edit(repriced).setPaymentStatus(to).setTotal(usd(597)))),
                RULE_VIOLATED))
        .isEqualTo(arrow && pending);
    assertThat(alice.reread(plain).getPaymentStatus()).isEqualTo(arrow ? to : from);
    assertThat(alice.reread(repriced).getTotal()).isEqualTo(usd(arrow && pending ? 597 : 500));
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
  void anOrderOutlivesItsCustomer() {
    Order order = alice.send(createNew(orderOf(ada)));

    alice.send(delete(ada));

    assertThat(bob.send(update(edit(order).setTotal(usd(597)))).getVersion()).isEqualTo(2);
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

  @Test
  void aNoteNeedsTextAndAnOrderThatExists() {
    Order deleted = alice.send(delete(alice.send(createNew(orderOf(ada)))));

    refused(RECORD_DELETED, () -> alice.send(note(deleted.getName(), "Too late.")));
    refused(RECORD_NOT_FOUND, () -> alice.send(note("orders/" + newId(), "For nobody.")));
    invalid(() -> alice.send(note(ada.getName(), "")), "parent", "order_note.text");
  }

  @Test
  void notesWithGeneratedIdsListInTheOrderWritten() {
    String order = alice.send(createNew(orderOf(ada))).getName();
    List<OrderNote> written =
        IntStream.range(0, 5)
            .mapToObj(
                n -> alice.send(note(order, "Note " + n).clearOrderNoteId().setRequestId(newId())))
            .toList();

    var listed =
        bob.orders().listOrderNotes(ListOrderNotesRequest.newBuilder().setParent(order).build());

    assertThat(listed.getOrderNotesList()).isEqualTo(written);
  }

  @Test
  void anOrderWithoutNotesIsToldFromOneThatNeverWas() {
    var request = ListOrderNotesRequest.newBuilder().setParent(alice.newOrder().getName());

    assertThat(bob.orders().listOrderNotes(request.build()).getOrderNotesList()).isEmpty();
    refused(
        RECORD_NOT_FOUND,
        () -> bob.orders().listOrderNotes(request.setParent("orders/" + newId()).build()));
  }
}
