package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PENDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.OrderNote;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What only the built-in orders have. {@link OrderTest} has the rest. */
class BuiltInOrderTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  @Test
  void anOrderWithoutAStatusIsPending() {
    Order order = alice.send(createNew(orderOf(ada).clearPaymentStatus()));

    assertThat(order.getPaymentStatus()).isEqualTo(PAYMENT_STATUS_PENDING);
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
  void aNoteNeedsTextAndAnOrdersNameAndIsListedUnderIt() {
    String order = alice.newOrder().getName();

    OrderNote written =
        alice.send(note(order, "Called back.").clearOrderNoteId().setRequestId(newId()));

    var request = ListOrderNotesRequest.newBuilder().setParent(order).build();
    assertThat(bob.orders().listOrderNotes(request).getOrderNotesList()).containsExactly(written);
    invalid(() -> alice.send(note(ada.getName(), "")), "parent", "order_note.text");
  }
}
