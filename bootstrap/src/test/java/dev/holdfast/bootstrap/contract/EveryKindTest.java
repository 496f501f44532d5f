package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_DELETED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.REQUEST_ID_REUSED;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.GetRecordRequest;
import dev.holdfast.v1.GetRevisionRequest;
import dev.holdfast.v1.ListRecordsRequest;
import dev.holdfast.v1.ListRecordsResponse;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.Revision;
import dev.holdfast.v1.UpdateOrderRequest;
import dev.holdfast.v1.WatchRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What a record gets from the commit layer, whether its kind is built in or declared. */
@ParameterizedClass
@EnumSource(OrderApi.class)
class EveryKindTest extends DeclaringFixture {
  @Parameter OrderApi api;

  private final Customer ada = alice.newCustomer();
  private Order order;

  @BeforeEach
  void createAnOrder() {
    order = api.send(alice, createNew(orderOf(ada)));
  }

  private static UpdateOrderRequest.Builder reprice(Order seen, long dollars) {
    return update(edit(seen).setTotal(usd(dollars)));
  }

  @Test
  void aWaiterGetsTheRecordAsItsHolderSavedIt() {
    ReserveResponse held = alice.send(reserve(order));
    Future<ReserveResponse> waiting =
        bob.queue(reserve(order), record -> api.unwrap(record).getReservation());
    refused(RECORD_RESERVED, () -> api.send(sue, reprice(order, 1)));

    api.send(alice, reprice(order, 597).setReservationToken(held.getToken()));

    Order granted = api.unwrap(outcome(waiting).getRecord());
    assertThat(granted.getTotal()).isEqualTo(usd(597));
    assertThat(granted.getReservation().getHolder()).isEqualTo("bob");
    var keeping =
        reprice(granted, 598)
            .setReservationToken(outcome(waiting).getToken())
            .setKeepReservation(true);
    assertThat(api.send(bob, keeping).getReservation()).isEqualTo(granted.getReservation());
  }

  @Test
  void aRetryOnEitherInstanceGetsTheFirstAnswer() {
    OperatorStubs elsewhere = new OperatorStubs(instances.two.client("alice"));
    var create = createNew(orderOf(ada)).clearOrderId().setRequestId(newId());
    Order created = api.send(alice, create);
    var update = reprice(created, 597).setRequestId(newId());
    Order updated = api.send(alice, update);
    var delete = delete(updated).setRequestId(newId());
    Order deleted = api.send(alice, delete);

    assertThat(Stream.of(create, update, delete).map(request -> api.send(elsewhere, request)))
        .containsExactly(created, updated, deleted);
    refused(
        REQUEST_ID_REUSED,
        () -> api.send(elsewhere, reprice(created, 1).setRequestId(update.getRequestId())));
  }

  @Test
  void aDryRunLeavesNoTrace() {
    assertThat(api.send(bob, reprice(order, 597).setValidateOnly(true)).getTotal())
        .isEqualTo(usd(597));

    assertThat(api.reread(alice, order)).isEqualTo(order);
    assertThat(alice.verdicts(order.getName())).containsExactly(VERDICT_SAVED);
  }

  @Test
  void aDeletedRecordIsHiddenUntilARestoreBringsBackItsOldValues() {
    Order deleted = api.send(bob, delete(api.send(bob, reprice(order, 597))));
    var get = GetRecordRequest.newBuilder().setName(order.getName()).build();
    refused(RECORD_DELETED, () -> bob.records().getRecord(get));
    assertThat(adasOrders(false)).isEmpty();
    assertThat(adasOrders(true)).containsExactly(deleted).allMatch(Order::hasDeleteTime);

    Order restored = api.unwrap(sue.send(restore(order.getName(), 3, 1)));

    assertThat(restored)
        .isEqualTo(
            order.toBuilder()
                .setVersion(4)
                .setUpdatedBy("sue")
                .setUpdateTime(restored.getUpdateTime())
                .build());
    assertThat(api.unwrap(bob.records().getRecord(get))).isEqualTo(restored);
    assertThat(adasOrders(false)).containsExactly(restored);
  }

  @Test
  void aListComesInPages() {
    Order second = api.send(alice, createNew(orderOf(ada)));

    assertThat(adasOrders(false)).containsExactlyInAnyOrder(order, second);
  }

  private List<Order> adasOrders(boolean showDeleted) {
    var request =
        ListRecordsRequest.newBuilder()
            .setCollection(api.collection())
            .putWhere("customer", ada.getName())
            .setShowDeleted(showDeleted)
            .setPageSize(1);
    List<Order> orders = new ArrayList<>();
    do {
      ListRecordsResponse page = bob.records().listRecords(request.build());
      page.getRecordsList().forEach(record -> orders.add(api.unwrap(record)));
      request.setPageToken(page.getNextPageToken());
    } while (!request.getPageToken().isEmpty());
    return orders;
  }

  @Test
  void eachVersionIsInTheHistoryAndReachesAWatcher() {
    String name = order.getName();
    try (Watching watching = bob.watch(WatchRequest.newBuilder().addNames(name))) {
      Order repriced = api.send(alice, reprice(order, 597).setComment("a discount ended"));
      Order deleted = api.send(sue, delete(repriced));

      assertThat(watching.take(2))
          .map(event -> api.unwrap(event.getRecord()))
          .containsExactly(repriced, deleted);
      assertThat(
              bob.history()
                  .listRevisions(ListRevisionsRequest.newBuilder().setName(name).build())
                  .getRevisionsList())
          .map(revision -> api.unwrap(revision.getRecord()))
          .containsExactly(deleted, repriced, order);
      assertThat(
              bob.history()
                  .getRevision(GetRevisionRequest.newBuilder().setName(name).setVersion(2).build()))
          .isEqualTo(
              Revision.newBuilder()
                  .setRecord(api.wrap(repriced))
                  .setOperator("alice")
                  .setComment("a discount ended")
                  .addChangedPaths("total")
                  .build());
    }
  }
}
