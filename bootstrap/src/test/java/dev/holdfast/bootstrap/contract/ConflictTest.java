package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.Verdict.VERDICT_MERGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.Record;
import org.junit.jupiter.api.Test;

class ConflictTest extends EndToEndFixture {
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
  void aWholeStaleRecordWithANewEmailMergesAndBothChangesStand() {
    alice.send(raise(ada));

    var whole = update(ada.toBuilder().setEmail("b@example.com"), "*");
    assertThat(refused(VERSION_CONFLICT, () -> bob.send(whole)).conflict().getMergeable()).isTrue();

    Customer merged = bob.send(whole.setMerge(true));

    assertThat(merged.getVersion()).isEqualTo(3);
    assertThat(merged.getCreditLimit()).isEqualTo(usd(1001));
    assertThat(merged.getEmail()).isEqualTo("b@example.com");
    Decision decision = bob.decisions(ada.getName()).get(0);
    assertThat(decision.getVerdict()).isEqualTo(VERDICT_MERGED);
    assertThat(decision.getChangedPathsList()).containsExactly("email");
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
}
