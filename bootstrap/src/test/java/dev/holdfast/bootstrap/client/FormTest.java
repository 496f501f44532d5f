package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.customer;
import static dev.holdfast.bootstrap.client.Samples.dollars;
import static dev.holdfast.bootstrap.client.Samples.limit;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static dev.holdfast.bootstrap.client.Samples.unusedName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.holdfast.client.ConflictException;
import dev.holdfast.client.Hold;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.GetRevisionRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.PaymentStatus;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A record built from a form's few fields sets those. One that was read is saved whole. */
class FormTest extends ClientStories {
  private final String name = unusedName();
  private final Customer.Builder form = Customer.newBuilder().setName(name).setVersion(1);

  @BeforeEach
  void create() {
    Customer.Builder ada = customer(name, 50).toBuilder().setEmail("ada@example.com");
    bob.run(work -> work.create(ada.putAttributes("city", "London").build()));
  }

  @Test
  void aSaveSetsOnlyWhatTheFormCarries() {
    Customer saved = alice.save(form.setDisplayName("Ada King").putAttributes("a", "b").build());

    assertThat(saved.getDisplayName()).isEqualTo("Ada King");
    assertThat(saved.getEmail()).isEqualTo("ada@example.com");
    assertThat(limit(saved)).isEqualTo(50);
    assertThat(saved.getAttributesMap()).isEqualTo(Map.of("city", "London", "a", "b"));
  }

  @Test
  void aStaleFormConflictsAndItsMergeKeepsAllElse() {
    bob.run(work -> raise(work, name, 10));
    Customer stale = form.setDisplayName("Ada King").build();

    assertThatThrownBy(() -> alice.save(stale)).isInstanceOf(ConflictException.class);
    Customer merged = alice.merge(stale);

    assertThat(merged.getDisplayName()).isEqualTo("Ada King");
    assertThat(merged.getEmail()).isEqualTo("ada@example.com");
    assertThat(limit(merged)).isEqualTo(60);
  }

  @Test
  void underAHoldAFormClearsOnlyWhatItSendsAsEmpty() {
    try (Hold hold = alice.reserve(name, "review")) {
      Customer saved = hold.save(form.setEmail("").build());

      assertThat(saved.hasEmail()).isFalse();
      assertThat(limit(saved)).isEqualTo(50);
    }
  }

  @Test
  void anOrdersFormKeepsItsTotal() {
    Order.Builder order = Order.newBuilder().setName(name.replace("customers", "orders"));
    bob.run(work -> work.create(order.clone().setCustomer(name).setTotal(dollars(5)).build()));

    Order saved =
        alice.save(order.setVersion(1).setPaymentStatus(PaymentStatus.PAYMENT_STATUS_PAID).build());

    assertThat(saved.getTotal()).isEqualTo(dollars(5));
  }

  @Test
  void aRecordThatWasReadInAnyWayLosesWhatWasTakenOutOfIt() {
    GetRevisionRequest first = GetRevisionRequest.newBuilder().setName(name).setVersion(1).build();
    Customer read = alice.customer(name);
    Customer revision = alice.history().getRevision(first).getRecord().getCustomer();

    alice.save(read.toBuilder().clearEmail().build());
    alice.merge(revision.toBuilder().clearCreditLimit().build());
    Customer current =
        catchThrowableOfType(ConflictException.class, () -> alice.save(read))
            .conflict()
            .getCurrent()
            .getCustomer();
    Customer saved = alice.save(current.toBuilder().removeAttributes("city").build());

    assertThat(saved.hasEmail()).isFalse();
    assertThat(saved.hasCreditLimit()).isFalse();
    assertThat(saved.getAttributesMap()).isEmpty();
  }

  @Test
  void aUnitOfWorkSavesItsBuilderWholeEvenIfThatWasCleared() {
    alice.run(work -> work.customer(name).clear().mergeFrom(form.setDisplayName("A").build()));

    assertThat(bob.customer(name).hasEmail()).isFalse();
  }
}
