package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_DELETED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.instant;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.rpc.ResourceInfo;
import com.google.type.Money;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.GetCustomerRequest;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CustomerTest extends EndToEndFixture {
  @Test
  void aNewCustomerIsAtVersionOneAndReadsTheSameOnEveryInstance() {
    String id = "Az09._-" + newId();

    Customer ada = alice.send(createNew(customer()).setCustomerId(id));

    assertThat(ada)
        .isEqualTo(
            customer()
                .setName("customers/" + id)
                .setVersion(1)
                .setCreateTime(ada.getCreateTime())
                .setUpdateTime(ada.getCreateTime())
                .setUpdatedBy("alice")
                .build());
    assertThat(instant(ada.getCreateTime())).isAfter(Instant.EPOCH);
    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void thereIsNoBlindWrite() {
    Customer ada = alice.newCustomer();

    invalid(() -> alice.send(update(ada.toBuilder().clearVersion())), "customer.version");
    invalid(
        () -> alice.send(update(ada.toBuilder().setVersion(-1)).setMerge(true)),
        "customer.version");
    invalid(() -> alice.send(delete(ada).clearVersion()), "version");
    invalid(() -> sue.send(restore(ada.getName(), 0, 1)), "version");
  }

  @Test
  void aDeletedCustomerShowsOnlyToThoseWhoAsk() {
    Customer ada = alice.newCustomer();

    Customer deleted = alice.send(delete(ada));

    assertThat(deleted.getVersion()).isEqualTo(2);
    assertThat(deleted.getDeleteTime()).isEqualTo(deleted.getUpdateTime());
    assertThat(deleted.getDisplayName()).isEqualTo(ada.getDisplayName());
    assertThat(bob.reread(ada)).isEqualTo(deleted);
    refused(
        RECORD_DELETED,
        () ->
            bob.customers()
                .getCustomer(GetCustomerRequest.newBuilder().setName(ada.getName()).build()));
  }

  @Test
  void anUnknownCustomerIsNotFound() {
    Customer nobody = customer().setName("customers/" + newId()).setVersion(1).build();

    ResourceInfo missing =
        refused(RECORD_NOT_FOUND, () -> alice.reread(nobody)).detail(ResourceInfo.class);

    assertThat(missing.getResourceName()).isEqualTo(nobody.getName());
    refused(RECORD_NOT_FOUND, () -> alice.send(raise(nobody)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-a", ".a", "_a", "a b", "a/b", "é", "a\n", "a%", "١", "a\0"})
  void anIdHoldsOnlyItsFewCharacters(String id) {
    invalid(() -> alice.send(createNew(customer()).setCustomerId(id)), "customer_id");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "42",
        "customers/",
        "customers/a/",
        "/customers/a",
        "orders/42",
        "customers/a/notes/b"
      })
  void aCustomersNameIsCustomersAndAnId(String name) {
    invalid(() -> alice.reread(customer().setName(name).build()), "name");
  }

  @ParameterizedTest
  @CsvSource({
    "USD, 0, 0",
    "USD, 12, 340000000",
    "JPY, 500, 0",
    "KWD, 1, 1000000",
    "EUR, 9223372036854775807, 990000000"
  })
  void anAmountComesBackExactly(String currency, long units, int nanos) {
    Money limit =
        Money.newBuilder().setCurrencyCode(currency).setUnits(units).setNanos(nanos).build();

    assertThat(bob.reread(alice.send(createNew(customer().setCreditLimit(limit)))).getCreditLimit())
        .isEqualTo(limit);
  }

  @ParameterizedTest
  @CsvSource({
    "USD, -1, 0",
    "USD, 0, -10000000",
    "USD, 1, 1000000",
    "JPY, 1, 500000000",
    "USD, 0, 1000000000",
    "usd, 1, 0",
    "ZZZ, 1, 0",
    "XXX, 1, 0",
    "'', 1, 0"
  })
  void anAmountIsInARealCurrencyNotNegativeAndNoFinerThanItsMinorUnit(
      String currency, long units, int nanos) {
    var limit = Money.newBuilder().setCurrencyCode(currency).setUnits(units).setNanos(nanos);

    invalid(() -> alice.send(createNew(customer().setCreditLimit(limit))), "customer.credit_limit");
  }

  @Test
  void onlyTheDisplayNameIsRequired() {
    Customer bare = alice.send(createNew(Customer.newBuilder().setDisplayName("Ada")));

    assertThat(bare.hasEmail()).isFalse();
    assertThat(bare.hasCreditLimit()).isFalse();
    invalid(() -> alice.send(createNew(customer().clearDisplayName())), "customer.display_name");
    invalid(() -> alice.send(createNew(customer()).clearCustomer()), "customer.display_name");
    invalid(() -> alice.send(update(edit(bare).setDisplayName(""))), "customer.display_name");
    invalid(() -> alice.send(update(edit(bare), "display_name")), "customer.display_name");
  }

  @Test
  void everyBadFieldIsNamedAtOnceAndNothingIsRecorded() {
    var request =
        createNew(
                customer()
                    .setDisplayName(" ")
                    .setEmail("nowhere")
                    .setCreditLimit(usd(-1))
                    .putAttributes("", "x"))
            .setComment("c".repeat(2001))
            .setRequestId("r".repeat(129));

    invalid(
        () -> alice.send(request),
        "customer.display_name",
        "customer.email",
        "customer.credit_limit",
        "customer.attributes",
        "comment",
        "request_id");
    assertThat(alice.decisions("customers/" + request.getCustomerId())).isEmpty();
  }
}
