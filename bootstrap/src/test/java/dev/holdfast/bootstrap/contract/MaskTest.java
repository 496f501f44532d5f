package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Timestamp;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Reservation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskTest extends EndToEndFixture {
  private final Customer ada = alice.send(createNew(customer().putAttributes("tier", "gold")));

  @Test
  void withoutAMaskWhatIsPresentIsSetAndNothingElse() {
    Customer saved =
        alice.send(
            update(edit(ada).setEmail("new@example.com").putAttributes("city", "Paris"))
                .clearUpdateMask());

    assertThat(saved)
        .isEqualTo(
            as(saved, ada.toBuilder().setEmail("new@example.com").putAttributes("city", "Paris")));
  }

  @Test
  void textThatIsPresentAndEmptyClears() {
    Customer saved = alice.send(update(edit(ada).setEmail("")));

    assertThat(saved).isEqualTo(as(saved, ada.toBuilder().clearEmail()));
  }

  @Test
  void anAttributeMayHaveAnEmptyValue() {
    assertThat(alice.send(update(edit(ada).putAttributes("city", ""))).getAttributesMap())
        .containsEntry("city", "");
  }

  @Test
  void onlyTheFieldsNamedAreSetOrEvenChecked() {
    Customer saved =
        alice.send(
            update(
                edit(ada).setCreditLimit(usd(5)).setEmail("nowhere").putAttributes("a", "b"),
                "credit_limit"));

    assertThat(saved).isEqualTo(as(saved, ada.toBuilder().setCreditLimit(usd(5))));
  }

  @Test
  void aFieldThatIsNamedButAbsentIsCleared() {
    Customer saved = alice.send(update(edit(ada), "email", "credit_limit", "attributes.tier"));

    assertThat(saved)
        .isEqualTo(
            as(saved, ada.toBuilder().clearEmail().clearCreditLimit().removeAttributes("tier")));
  }

  @Test
  void oneKeyIsNamedAloneEvenIfItHasDotsOrSpaces() {
    Customer saved =
        alice.send(
            update(
                edit(ada).putAttributes("a.b c", "1").putAttributes("city", "Paris"),
                "attributes.a.b c"));

    assertThat(saved.getAttributesMap())
        .isEqualTo(Map.of("city", "London", "tier", "gold", "a.b c", "1"));
  }

  @Test
  void namingTheAttributesReplacesThemAll() {
    assertThat(
            alice.send(update(edit(ada).putAttributes("a", "1"), "attributes")).getAttributesMap())
        .isEqualTo(Map.of("a", "1"));
  }

  @Test
  void aStarReplacesTheWholeRecord() {
    Customer saved = alice.send(update(edit(ada).setDisplayName("Countess"), "*"));

    assertThat(saved)
        .isEqualTo(
            as(
                saved,
                ada.toBuilder()
                    .setDisplayName("Countess")
                    .clearEmail()
                    .clearCreditLimit()
                    .clearAttributes()));
  }

  @Test
  void outputOnlyFieldsAreIgnoredWhetherNamedOrNot() {
    Timestamp never = Timestamp.newBuilder().setSeconds(1).build();
    var forged =
        ada.toBuilder()
            .setCreateTime(never)
            .setUpdateTime(never)
            .setDeleteTime(never)
            .setUpdatedBy("eve")
            .setReservation(Reservation.newBuilder().setHolder("eve"));

    assertThat(alice.send(update(forged))).isEqualTo(ada);
    assertThat(alice.send(update(forged, "*"))).isEqualTo(ada);
    assertThat(
            alice.send(
                update(
                    forged, "name", "version", "delete_time", "updated_by", "reservation.holder")))
        .isEqualTo(ada);
    Customer copy = alice.send(createNew(forged.setVersion(9)));
    assertThat(copy.getName()).isNotEqualTo(ada.getName());
    assertThat(
            List.of(
                copy.getVersion(),
                copy.getUpdatedBy(),
                copy.hasDeleteTime(),
                copy.hasReservation()))
        .isEqualTo(List.of(1L, "alice", false, false));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"colour", "", "creditLimit", "credit_limit.units", "email.domain", "total", "*"})
  void aPathThatCannotBeSetIsInvalid(String path) {
    invalid(() -> alice.send(update(ada.toBuilder(), "email", path)), "update_mask");
  }

  /** The expected values, as the second version. */
  private static Customer as(Customer saved, Customer.Builder expected) {
    return expected.setVersion(2).setUpdateTime(saved.getUpdateTime()).build();
  }
}
