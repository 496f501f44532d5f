package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_DELETED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PAID;
import static dev.holdfast.v1.Verdict.VERDICT_MERGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Record;
import org.junit.jupiter.api.Test;

class ConflictTest extends Story {
  private final Customer ada = alice.newCustomer();

  @Test
  void aStaleSaveIsToldWhatChangedByWhomAndWhen() {
    Customer second = alice.send(raise(ada));
    Customer third = sue.send(update(edit(second), "attributes.city"));

    Conflict conflict =
        refused(VERSION_CONFLICT, () -> bob.send(update(edit(ada).setCreditLimit(usd(7)))))
            .conflict();

    assertThat(conflict)
        .isEqualTo(
            Conflict.newBuilder()
                .setName(ada.getName())
                .setExpectedVersion(1)
                .setActualVersion(3)
                .setCurrent(Record.newBuilder().setCustomer(third))
                .addFields(
                    Conflict.Field.newBuilder()
                        .setPath("attributes.city")
                        .setBase("London")
                        .setYours("London")
                        .setChangedBy("sue")
                        .setChangeTime(third.getUpdateTime()))
                .addFields(
                    Conflict.Field.newBuilder()
                        .setPath("credit_limit")
                        .setBase("1000.00 USD")
                        .setTheirs("1001.00 USD")
                        .setYours("7.00 USD")
                        .setChangedBy("alice")
                        .setChangeTime(second.getUpdateTime()))
                .build());
    assertThat(bob.reread(ada)).isEqualTo(third);
  }

  @Test
  void mergeIsOptInAndTheConflictSaysThatItWouldWork() {
    alice.send(raise(ada));

    assertThat(
            refused(VERSION_CONFLICT, () -> bob.send(update(edit(ada).setEmail("b@example.com"))))
                .conflict()
                .getMergeable())
        .isTrue();
  }

  @Test
  void aWholeStaleRecordWithANewEmailMergesAndBothChangesStand() {
    alice.send(raise(ada));

    Customer merged =
        bob.send(update(ada.toBuilder().setEmail("b@example.com"), "*").setMerge(true));

    assertThat(merged.getVersion()).isEqualTo(3);
    assertThat(merged.getCreditLimit()).isEqualTo(usd(1001));
    assertThat(merged.getEmail()).isEqualTo("b@example.com");
    Decision decision = bob.decisions(ada.getName()).get(0);
    assertThat(decision.getVerdict()).isEqualTo(VERDICT_MERGED);
    assertThat(decision.getChangedPathsList()).containsExactly("email");
  }

  @Test
  void twoChangesToOneFieldConflictEvenWhenTheyAgree() {
    alice.send(raise(ada));

    assertThat(
            refused(VERSION_CONFLICT, () -> bob.send(raise(ada).setMerge(true)))
                .conflict()
                .getMergeable())
        .isFalse();
  }

  @Test
  void aFieldThatWasChangedAndChangedBackMerges() {
    alice.send(update(edit(alice.send(raise(ada))).setCreditLimit(usd(1000))));

    assertThat(bob.send(raise(ada).setMerge(true)).getVersion()).isEqualTo(4);
  }

  @Test
  void aStaleSaveThatChangesNothingMergesToTheCurrentRecord() {
    Customer raised = alice.send(raise(ada));

    assertThat(bob.send(update(ada.toBuilder(), "*").setMerge(true))).isEqualTo(raised);
  }

  @Test
  void eachAttributeKeyIsAField() {
    atOnce(
        16,
        n ->
            (n % 2 == 0 ? alice : bob)
                .send(update(edit(ada).putAttributes("key" + n, "x")).setMerge(true)));

    assertThat(alice.reread(ada).getAttributesMap()).hasSize(17);
    assertThat(alice.reread(ada).getVersion()).isEqualTo(17);
    refused(
        VERSION_CONFLICT,
        () -> bob.send(update(edit(ada).putAttributes("key3", "y")).setMerge(true)));
  }

  @Test
  void anOrdersTotalAndStatusAreOneField() {
    Order order = alice.newOrder();
    alice.send(update(edit(order).setTotal(usd(597))));

    Refused paid =
        refused(
            VERSION_CONFLICT,
            () ->
                bob.send(update(edit(order).setPaymentStatus(PAYMENT_STATUS_PAID)).setMerge(true)));

    assertThat(paid.conflict().getMergeable()).isFalse();
  }

  @Test
  void aMergeWhoseResultBreaksARuleIsRefusedAndNeverCalledMergeable() {
    alice.send(update(edit(ada).putAttributes("mine", "a".repeat(9000))));
    var request = update(edit(ada).putAttributes("yours", "b".repeat(9000)));

    assertThat(refused(VERSION_CONFLICT, () -> bob.send(request)).conflict().getMergeable())
        .isFalse();
    refused(VERSION_CONFLICT, () -> bob.send(request.setMerge(true)));
    assertThat(bob.reread(ada).getVersion()).isEqualTo(2);
  }

  @Test
  void aVersionThatNeverWasIsAConflictEvenWithMerge() {
    Conflict conflict =
        refused(
                VERSION_CONFLICT,
                () -> bob.send(update(ada.toBuilder().setVersion(Long.MAX_VALUE)).setMerge(true)))
            .conflict();

    assertThat(conflict.getCurrent().getCustomer()).isEqualTo(ada);
    assertThat(conflict.getMergeable()).isFalse();
    assertThat(conflict.getTruncated()).isFalse();
  }

  @Test
  void theChecksRunInOrderRequestIdExistenceReservationVersionRules() {
    Order order = alice.send(createNew(orderOf(ada)));
    var pay = update(edit(order).setPaymentStatus(PAYMENT_STATUS_PAID)).setRequestId(newId());
    Order paid = bob.send(pay);
    var staleAndWrong = update(edit(order).setCustomer("customers/other"));

    refused(RULE_VIOLATED, () -> bob.send(update(edit(paid).setCustomer("customers/other"))));
    refused(VERSION_CONFLICT, () -> bob.send(staleAndWrong));
    String token = alice.send(reserve(order)).getToken();
    refused(RECORD_RESERVED, () -> bob.send(staleAndWrong));
    alice.send(delete(paid).setReservationToken(token));
    refused(RECORD_DELETED, () -> bob.send(staleAndWrong.setReservationToken(token)));
    assertThat(bob.send(pay)).isEqualTo(paid);
  }
}
