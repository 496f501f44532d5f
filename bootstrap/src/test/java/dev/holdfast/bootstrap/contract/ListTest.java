package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.widest;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.holdfast.v1.BatchGetRecordsResponse;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListCustomersResponse;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListOrdersRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Record;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class ListTest extends EndToEndFixture {
  /** Sets this test's customers apart from all others. */
  private final String family = newId();

  private ListCustomersRequest.Builder members() {
    return ListCustomersRequest.newBuilder().setDisplayNamePrefix(family);
  }

  private CreateCustomerRequest.Builder member(String givenName) {
    return createNew(customer().setDisplayName(family + givenName));
  }

  @Test
  void filtersIgnoreCaseInEveryScript() {
    Customer zoe =
        alice.send(
            createNew(
                customer()
                    .setDisplayName(family + "Ærø Οδός")
                    .setEmail("Żółć." + family + "@Example.com")));
    alice.send(member("Aero"));

    assertThat(
            bob.send(members().setDisplayNamePrefix(family.toUpperCase(Locale.ROOT) + "æRØ οΔ"))
                .getCustomersList())
        .containsExactly(zoe);
    assertThat(bob.send(members().setEmail("żÓŁĆ." + family + "@example.COM")).getCustomersList())
        .containsExactly(zoe);
    assertThat(bob.send(members().setEmail("Żółć." + family)).getCustomersList()).isEmpty();
  }

  @Test
  void deletedRecordsAreListedOnlyOnRequest() {
    Customer deleted = alice.send(delete(alice.send(member("Ada"))));

    assertThat(bob.send(members()).getCustomersList()).isEmpty();
    assertThat(bob.send(members().setShowDeleted(true)).getCustomersList())
        .containsExactly(deleted);
  }

  @Test
  void ordersAreListedByCustomerAndWithoutTheirNotes() {
    Order order = alice.newOrder();
    alice.newOrder();
    alice.send(note(order.getName(), "Not an order."));
    var request = ListOrdersRequest.newBuilder().setPageSize(1000);

    assertThat(bob.orders().listOrders(request.build()).getOrdersList())
        .isNotEmpty()
        .noneMatch(each -> each.getName().contains("/notes/"));
    assertThat(
            bob.orders()
                .listOrders(request.setCustomer(order.getCustomer()).build())
                .getOrdersList())
        .containsExactly(order);
  }

  @Test
  void aPageHoldsAHundredByDefaultAndAThousandAtMost() {
    alice.send(batch().addAllWrites(writes(1000, n -> member("x"))));
    assertThat(bob.send(members().setPageSize(1000)).getNextPageToken()).isEmpty();
    alice.send(member("x"));

    ListCustomersResponse first = bob.send(members().setPageSize(Integer.MAX_VALUE));

    assertThat(first.getCustomersCount()).isEqualTo(1000);
    assertThat(alice.send(members().setPageToken(first.getNextPageToken())).getCustomersCount())
        .isEqualTo(1);
    assertThat(bob.send(members()).getCustomersCount()).isEqualTo(100);
    invalid(() -> bob.send(members().setPageSize(-1)), "page_size");
  }

  @Test
  void aPageOfTheLargestRecordsEndsEarlyToFitInAMessage() {
    var largest =
        customer()
            .setDisplayName(family + widest(220))
            .clearAttributes()
            .putAllAttributes(fullAttributes('x'));
    List<String> names = new ArrayList<>();
    for (int half = 0; half < 2; half++) {
      alice
          .send(batch().addAllWrites(writes(130, n -> createNew(largest))))
          .forEach(result -> names.add(result.getName()));
    }

    ListCustomersResponse first = bob.send(members().setPageSize(1000));
    ListCustomersResponse rest =
        bob.send(members().setPageSize(1000).setPageToken(first.getNextPageToken()));

    assertThat(first.getCustomersCount()).isLessThan(260);
    assertThat(Iterables.concat(first.getCustomersList(), rest.getCustomersList()))
        .map(Customer::getName)
        .containsExactlyInAnyOrderElementsOf(names);
    assertThat(bob.get(names.subList(0, 200)).getRecordsCount()).isEqualTo(200);
  }

  @Test
  void aPageTokenIsGoodOnlyForTheListThatGaveIt() {
    alice.send(batch(member("a"), member("b")));
    String token = bob.send(members().setPageSize(1)).getNextPageToken();

    invalid(() -> bob.send(members().setShowDeleted(true).setPageToken(token)), "page_token");
    invalid(() -> bob.send(ListDecisionsRequest.newBuilder().setPageToken(token)), "page_token");
    for (String mangled : List.of(token.substring(1), token + "A", "?", "AA", "😀")) {
      invalid(() -> bob.send(members().setPageToken(mangled)), "page_token");
    }
  }

  @Test
  void aBatchGetAnswersInTheOrderAskedAndNamesWhatIsMissing() {
    Order order = alice.newOrder();
    Customer ada = alice.newCustomer();
    String deleted = alice.send(delete(alice.newCustomer())).getName();
    String unknown = "orders/" + newId();

    BatchGetRecordsResponse found =
        bob.get(List.of(order.getName(), deleted, ada.getName(), unknown));

    assertThat(found.getRecordsList())
        .containsExactly(
            Record.newBuilder().setOrder(order).build(),
            Record.newBuilder().setCustomer(ada).build());
    assertThat(found.getMissingList()).containsExactly(deleted, unknown);
    invalid(() -> bob.get(List.of(ada.getName(), "planets/mars")), "names[1]");
  }
}
