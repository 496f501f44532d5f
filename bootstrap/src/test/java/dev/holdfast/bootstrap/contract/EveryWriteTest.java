package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_EXISTS;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_LOST;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.failure;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.batch;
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
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.Verdict.VERDICT_CONFLICT;
import static dev.holdfast.v1.Verdict.VERDICT_LOCKED;
import static dev.holdfast.v1.Verdict.VERDICT_REJECTED;
import static dev.holdfast.v1.Verdict.VERDICT_RESERVED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static dev.holdfast.v1.Verdict.VERDICT_UNCHANGED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.Message;
import com.google.rpc.ResourceInfo;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.Write;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for all that write. They come from the descriptors, so a new one is not missed. */
class EveryWriteTest extends EndToEndFixture {
  /** How to call each method, and each kind of write, that changes a record which exists. */
  private static final Map<String, Function<Seen, Message.Builder>> CHANGES =
      Map.of(
          "UpdateCustomer", seen -> raise(seen.customer()),
          "DeleteCustomer", seen -> delete(seen.customer()),
          "UpdateOrder", seen -> update(edit(seen.order()).setTotal(usd(597))),
          "DeleteOrder", seen -> delete(seen.order()),
          "Restore", seen -> restore(seen.customer().getName(), seen.customer().getVersion(), 1),
          "Reserve", seen -> reserve(seen.customer()).setVersion(seen.customer().getVersion()));

  /** These name no version: they may only make a record that never was. */
  private static final Map<String, Function<Seen, Message.Builder>> CREATES =
      Map.of(
          "CreateCustomer", seen -> createNew(customer()).setCustomerId(seen.id()),
          "CreateOrder", seen -> createNew(orderOf(seen.customer())).setOrderId(seen.id()),
          "CreateOrderNote",
              seen -> note(seen.order().getName(), "Again.").setOrderNoteId(seen.id()));

  /** These name no version either: they act on the one reservation that a grant stands for. */
  private static final Map<String, Function<ReserveResponse, Message.Builder>> OF_A_GRANT =
      Map.of("Renew", Requests::renew, "Release", Requests::release, "Break", Requests::breakOff);

  /** These carry any of the requests that a Write can hold. */
  private static final Map<String, Function<Message.Builder, Message.Builder>> CARRIERS =
      Map.of("Commit", request -> commit(request), "BatchWrite", request -> batch(request));

  /** A customer, an order and a note of one id, the first two at the version that an author saw. */
  private record Seen(String id, Customer customer, Order order) {
    static Seen fresh() {
      String id = newId();
      Customer customer = alice.send(createNew(Requests.customer()).setCustomerId(id));
      Order order = alice.send(createNew(orderOf(customer)).setOrderId(id));
      alice.send(note(order.getName(), "First.").setOrderNoteId(id));
      return new Seen(id, customer, order);
    }

    List<Record> now() {
      return bob.get(List.of(customer.getName(), order.getName(), order.getName() + "/notes/" + id))
          .getRecordsList();
    }
  }

  /** A request of some type, sent through a method that takes it alone or in a list. */
  private record Way(MethodDescriptor method, String type) {
    Message carrying(Message.Builder request) {
      return CARRIERS.getOrDefault(method.getName(), alone -> alone).apply(request).build();
    }

    Refused refusal(Message.Builder request) {
      Message sent = carrying(request);
      return sent instanceof BatchWriteRequest batch
          ? new Refused(sue.send(batch.toBuilder()).get(0).getStatus())
          : failure(() -> sue.call(method, sent));
    }

    @Override
    public String toString() {
      return method.getName().equals(type) ? type : type + " in " + method.getName();
    }
  }

  static Stream<Way> ways() {
    return Services.methodsOf(instances.one).stream()
        .filter(method -> !Services.onlyReads(method))
        .flatMap(
            method ->
                CARRIERS.containsKey(method.getName())
                    ? Write.getDescriptor().getFields().stream()
                        .map(
                            field ->
                                new Way(
                                    method,
                                    field.getMessageType().getName().replace("Request", "")))
                    : Stream.of(new Way(method, method.getName())));
  }

  static Stream<Way> changes() {
    return ways().filter(way -> CHANGES.containsKey(way.type()));
  }

  static Stream<Way> creates() {
    return ways().filter(way -> CREATES.containsKey(way.type()));
  }

  static Stream<Way> ofAGrant() {
    return ways().filter(way -> OF_A_GRANT.containsKey(way.type()));
  }

  @Test
  void everyWritingMethodIsCovered() {
    assertThat(ways().map(Way::type).distinct())
        .as("a new way to write needs an entry in CHANGES, CREATES or OF_A_GRANT")
        .containsExactlyInAnyOrderElementsOf(
            Iterables.concat(CHANGES.keySet(), CREATES.keySet(), OF_A_GRANT.keySet()));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aChangeRefusesAStaleVersionRespectsAReservationAndLeavesADecision(Way way) {
    Seen stale = Seen.fresh();
    Customer customer = bob.send(raise(stale.customer()));
    Seen current =
        new Seen(stale.id(), customer, bob.send(update(edit(stale.order()).setTotal(usd(1)))));
    Function<Seen, Message.Builder> change = CHANGES.get(way.type());

    String name = way.refusal(change.apply(stale)).because(VERSION_CONFLICT).conflict().getName();
    assertLastDecision(name, way, VERDICT_CONFLICT);

    ReserveResponse held = bob.send(ReserveRequest.newBuilder().setName(name));
    List<Record> before = current.now();
    way.refusal(change.apply(current)).because(RECORD_RESERVED);
    assertLastDecision(name, way, VERDICT_LOCKED);
    assertThat(current.now()).isEqualTo(before);

    bob.send(release(held));
    sue.call(way.method(), way.carrying(change.apply(current)));
    assertLastDecision(name, way, way.type().equals("Reserve") ? VERDICT_RESERVED : VERDICT_SAVED);
  }

  @ParameterizedTest
  @MethodSource("creates")
  void aCreateOverwritesNeitherRecordNorReservationAndLeavesADecision(Way way) {
    Seen seen = Seen.fresh();
    bob.send(reserve(seen.customer()));
    bob.send(reserve(seen.order()));
    List<Record> before = seen.now();

    Refused exists = way.refusal(CREATES.get(way.type()).apply(seen)).because(RECORD_EXISTS);

    assertLastDecision(exists.detail(ResourceInfo.class).getResourceName(), way, VERDICT_REJECTED);
    assertThat(seen.now()).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("ofAGrant")
  void aCallOnAStaleGrantLeavesTheNextHolderAloneAndLeavesADecision(Way way) {
    Customer ada = alice.newCustomer();
    ReserveResponse stale = sue.send(reserve(ada));
    sue.send(release(stale));
    Reservation next = bob.send(reserve(ada)).getReservation();

    boolean accepted =
        wins(
            () -> sue.call(way.method(), OF_A_GRANT.get(way.type()).apply(stale).build()),
            RESERVATION_LOST);

    assertThat(accepted).isEqualTo(way.type().equals("Release"));
    assertLastDecision(ada.getName(), way, accepted ? VERDICT_UNCHANGED : VERDICT_REJECTED);
    assertThat(bob.reread(ada).getReservation()).isEqualTo(next);
  }

  private static void assertLastDecision(String name, Way way, Verdict verdict) {
    assertThat(bob.decisions(name).get(0))
        .extracting(Decision::getEntry, Decision::getOperator, Decision::getVerdict)
        .containsExactly(way.method().getName(), "sue", verdict);
  }
}
