package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Order;
import org.junit.jupiter.api.Test;

/** The views for people who read SQL. */
class ViewTest extends EndToEndFixture {
  private static String row(String columns, String view, String name) {
    return Iterables.getOnlyElement(
        instances.sql(
            "SELECT (%s)::text FROM %s WHERE name = '%s'".formatted(columns, view, name)));
  }

  @Test
  void aCustomerHasTypedColumnsAndShowsItsHolder() {
    Customer ada = alice.newCustomer();
    bob.send(reserve(ada));

    assertThat(
            row(
                "version, display_name, email, credit_limit + 1, currency, attributes ->> 'city', updated_by, locked_by, locked_until > now(), delete_time",
                "customers",
                ada.getName()))
        .isEqualTo("(1,\"Ada Lovelace\",ada@example.com,1001.00,USD,London,alice,bob,t,)");
  }

  @Test
  void aDeletedCustomerIsStillThereAndWhatItLacksIsNull() {
    Customer bare =
        alice.send(delete(alice.send(createNew(Customer.newBuilder().setDisplayName("Ada")))));

    assertThat(
            row(
                "email, credit_limit, currency, attributes, delete_time = update_time",
                "customers",
                bare.getName()))
        .isEqualTo("(,,,{},t)");
  }

  @Test
  void ordersAndNotesEachHaveTheirView() {
    Order order = alice.newOrder();
    String note = bob.send(note(order.getName(), "Urgent")).getName();

    assertThat(row("customer, total, currency, payment_status", "orders", order.getName()))
        .isEqualTo("(%s,500.00,USD,PENDING)", order.getCustomer());
    assertThat(row("parent, text, author", "order_notes", note))
        .isEqualTo("(%s,Urgent,bob)", order.getName());
    assertThat(instances.sql("SELECT name FROM orders WHERE name = '" + note + "'")).isEmpty();
  }
}
