package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PAID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest extends Story {
  private final Customer ada = alice.newCustomer();

  @Test
  void anOldRevisionsValuesBecomeANewVersion() {
    alice.send(update(edit(ada).setEmail("").putAttributes("tier", "gold")));

    Customer restored = sue.send(restore(ada.getName(), 2, 1)).getCustomer();

    assertThat(restored)
        .isEqualTo(
            ada.toBuilder()
                .setVersion(3)
                .setUpdatedBy("sue")
                .setUpdateTime(restored.getUpdateTime())
                .build());
    assertThat(bob.reread(ada)).isEqualTo(restored);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void restoringUndeletes(long to) {
    alice.send(delete(ada));

    assertThat(sue.send(restore(ada.getName(), 2, to)).getCustomer())
        .extracting(Customer::getVersion, Customer::hasDeleteTime)
        .containsExactly(3L, false);
  }

  @Test
  void restoringWhatIsThereChangesNothing() {
    assertThat(sue.send(restore(ada.getName(), 1, 1)).getCustomer()).isEqualTo(ada);
  }

  @Test
  void aRestoreObeysTheRules() {
    Order order = alice.newOrder();
    alice.send(update(edit(order).setPaymentStatus(PAYMENT_STATUS_PAID)));

    refused(RULE_VIOLATED, () -> sue.send(restore(order.getName(), 2, 1)));
  }

  @Test
  void aRestoreNeedsARevisionThatExists() {
    refused(RECORD_NOT_FOUND, () -> sue.send(restore(ada.getName(), 1, 2)));
    invalid(() -> sue.send(restore(ada.getName(), 1, 0)), "to_version");
  }

  @Test
  void aRestoreIsDryRunKeepsAReservationAndIsRetriedLikeAnySave() {
    alice.send(raise(ada));
    var request =
        restore(ada.getName(), 2, 1)
            .setReservationToken(sue.send(reserve(ada)).getToken())
            .setKeepReservation(true)
            .setRequestId(newId());

    sue.send(request.setValidateOnly(true));
    assertThat(bob.reread(ada).getVersion()).isEqualTo(2);
    Record restored = sue.send(request.setValidateOnly(false));

    assertThat(restored.getCustomer().getReservation().getHolder()).isEqualTo("sue");
    assertThat(sue.send(request)).isEqualTo(restored);
  }
}
