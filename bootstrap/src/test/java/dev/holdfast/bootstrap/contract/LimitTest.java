package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reliedOn;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.widest;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.application.access.Scope;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.WatchRequest;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each limit admits its last value, and names itself when it refuses the next. */
class LimitTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  private static void assertLimit(int most, String field, IntConsumer call) {
    assertThat(invalid(() -> call.accept(most + 1), field).sentence())
        .contains(String.valueOf(most));
    call.accept(most);
  }

  @Test
  void textIsCountedInCharactersAndNotInBytes() {
    String order = alice.send(createNew(orderOf(ada))).getName();

    assertLimit(
        256,
        "customer.display_name",
        n -> alice.send(createNew(customer().setDisplayName(widest(n)))));
    assertLimit(
        254,
        "customer.email",
        n -> alice.send(createNew(customer().setEmail("a@" + widest(n - 2)))));
    assertLimit(2000, "comment", n -> alice.send(createNew(customer()).setComment(widest(n))));
    assertLimit(
        2000, "comment", n -> alice.send(commit(createNew(customer())).setComment(widest(n))));
    assertLimit(
        2000, "comment", n -> alice.send(batch(createNew(customer())).setComment(widest(n))));
    assertLimit(128, "request_id", n -> alice.send(createNew(customer()).setRequestId(widest(n))));
    assertLimit(10_000, "order_note.text", n -> alice.send(note(order, widest(n))));
    assertLimit(256, "purpose", n -> alice.send(reserve(ada).setPurpose(widest(n))));
  }

  @Test
  void aBatchGetWhoseRecordsWouldNotFitInAMessageNamesTheLimit() {
    String note = alice.send(note(alice.newOrder().getName(), widest(10_000))).getName();

    assertThat(invalid(() -> alice.get(Collections.nCopies(200, note)), "names").sentence())
        .contains("4 MiB");
  }

  @Test
  void anIdHasAtMost128Characters() {
    String id = newId();

    assertLimit(
        128,
        "customer_id",
        n -> alice.send(createNew(customer()).setCustomerId(id + "x".repeat(n - id.length()))));
  }

  @Test
  void anOperatorHasAtMost256Characters() {
    HoldfastClient portal = instances.one.client("portal", Scope.WRITE, Scope.DELEGATE);

    assertLimit(
        256, "x-operator", n -> new OperatorStubs(portal.actingFor(widest(n))).newCustomer());
  }

  @Test
  void attributesAreBoundedInKeysInKeyLengthAndInBytes() {
    var full = customer().clearAttributes().putAllAttributes(fullAttributes('x'));

    assertLimit(
        64,
        "customer.attributes",
        n -> alice.send(createNew(customer().putAttributes(widest(n), "x"))));
    assertLimit(
        100,
        "customer.attributes",
        n ->
            alice.send(
                createNew(
                    customer()
                        .putAllAttributes(
                            IntStream.range(1, n)
                                .boxed()
                                .collect(Collectors.toMap(key -> "k" + key, key -> "x"))))));
    assertThat(alice.send(createNew(full)).getAttributesMap()).isEqualTo(fullAttributes('x'));
    full.putAttributes("%064d".formatted(0), "é" + "x".repeat(99));
    assertThat(invalid(() -> alice.send(createNew(full)), "customer.attributes").sentence())
        .contains("16 KiB");
  }

  @Test
  void aMaskHasRoomForEveryColumnOfTheWidestExport() {
    assertLimit(
        10_100,
        "update_mask",
        n ->
            alice.send(
                update(
                    edit(ada),
                    IntStream.range(0, n)
                        .mapToObj(key -> "attributes." + key)
                        .toArray(String[]::new))));
  }

  @Test
  void theLargestCallsFitInTheDatabaseAndLargerOnesNameTheirField() {
    assertLimit(200, "names", n -> alice.get(Collections.nCopies(n, ada.getName())));
    assertLimit(
        500,
        "writes",
        n -> alice.send(commit().addAllWrites(writes(n, i -> createNew(customer())))));
    assertLimit(
        500, "reads", n -> alice.send(commit().addAllReads(Collections.nCopies(n, reliedOn(ada)))));
    assertLimit(
        1000,
        "writes",
        n -> alice.send(batch().addAllWrites(writes(n, i -> createNew(customer())))));
    assertLimit(
        1000,
        "names",
        n ->
            alice
                .watch(WatchRequest.newBuilder().addAllNames(Collections.nCopies(n, ada.getName())))
                .close());
  }

  @Test
  void aMessageOverFourMebibytesIsRefusedByTheTransport() {
    assertThatThrownBy(() -> alice.send(raise(ada).setComment("x".repeat(4 << 20))))
        .hasMessageStartingWith("RESOURCE_EXHAUSTED")
        .hasMessageContaining("4194304");
  }

  @Test
  void durationsAreBounded() {
    var tooShort = com.google.protobuf.Duration.newBuilder().setNanos(999_999_999).build();
    for (var ttl :
        List.of(seconds(-1), seconds(0), tooShort, seconds(3601), seconds(Long.MAX_VALUE))) {
      invalid(() -> alice.send(reserve(ada).setTtl(ttl)), "ttl");
    }
    invalid(() -> alice.send(reserve(ada).setWait(seconds(601))), "wait");
    invalid(() -> alice.send(reserve(ada).setWait(seconds(-1))), "wait");

    ReserveResponse grant = alice.send(reserve(ada).setTtl(seconds(3600)).setWait(seconds(600)));

    invalid(() -> alice.send(renew(grant).setTtl(seconds(3601))), "ttl");
    invalid(() -> sue.send(breakOff(grant).setGrace(seconds(3601))), "grace");
  }
}
