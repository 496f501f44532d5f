package dev.holdfast.domain.decision;

import static dev.holdfast.domain.decision.PolicyFixture.ADA;
import static dev.holdfast.domain.decision.PolicyFixture.at;
import static dev.holdfast.domain.decision.PolicyFixture.email;
import static dev.holdfast.domain.decision.PolicyFixture.limit;
import static dev.holdfast.domain.decision.PolicyFixture.merge;
import static dev.holdfast.domain.decision.PolicyFixture.newCustomer;
import static dev.holdfast.domain.decision.PolicyFixture.said;
import static dev.holdfast.domain.decision.PolicyFixture.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.customer.Email;
import dev.holdfast.domain.order.PaymentStatus;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.Write;
import org.junit.jupiter.api.Test;

class EditPolicyTest {
  private static final RecordName BOB = new RecordName("customers/bob");
  private static final RecordName ORDER = new RecordName("orders/42");

  private final PolicyFixture fixture = new PolicyFixture();

  @Test
  void theSecondEditorOfOneVersionConflictsAndMayMerge() {
    assertThat(said(fixture.submit("a", update(limit(200), at(1))))).isEqualTo("SAVED");
    assertThat(said(fixture.submit("b", update(email("ada@example.com"), at(1)))))
        .isEqualTo("VERSION_CONFLICT");
    assertThat(said(fixture.submit("b", merge(email("ada@example.com"), at(1)))))
        .isEqualTo("MERGED");

    assertThat(fixture.ada().creditLimit()).hasToString("200.00 USD");
    assertThat(fixture.ada().email()).isEqualTo(new Email("ada@example.com"));
    assertThat(fixture.version()).isEqualTo(3);
  }

  @Test
  void aVersionThatNeverWasCannotBeMergedFrom() {
    assertThat(said(fixture.submit("a", merge(limit(1), at(9))))).isEqualTo("VERSION_CONFLICT");
  }

  @Test
  void aSaveThatChangesNothingKeepsTheVersion() {
    assertThat(said(fixture.submit("a", update(Patch.EMPTY, at(1))))).isEqualTo("UNCHANGED");
    assertThat(fixture.version()).isEqualTo(1);
  }

  @Test
  void existenceIsCheckedBeforeTheReservationAndThatBeforeTheVersion() {
    ReservationToken token = fixture.reserve("a");
    assertThat(said(fixture.submit("b", update(limit(1), at(9))))).isEqualTo("RECORD_RESERVED");

    fixture.submit(
        "a", new Write(ADA, new Edit.Delete(new Precondition(Version.FIRST, token, true))));

    assertThat(
            said(
                fixture.submit(
                    "a", update(limit(1), new Precondition(new Version(9), token, false)))))
        .isEqualTo("RECORD_DELETED");
    assertThat(fixture.view(ADA).reservationView()).isEqualTo(ReservationView.VACANT);
  }

  @Test
  void aDeletedRecordKeepsItsNameUntilItIsRestored() {
    fixture.submit("a", update(limit(200), at(1)));
    fixture.submit("a", new Write(ADA, new Edit.Delete(at(2))));

    assertThat(said(fixture.submit("a", newCustomer(ADA)))).isEqualTo("RECORD_EXISTS");
    assertThat(said(fixture.submit("a", new Write(ADA, new Edit.Restore(new Version(7), at(3))))))
        .isEqualTo("RECORD_NOT_FOUND");
    assertThat(said(fixture.submit("a", new Write(ADA, new Edit.Restore(Version.FIRST, at(3))))))
        .isEqualTo("SAVED");
    assertThat(fixture.view(ADA).revision().deleted()).isFalse();
    assertThat(fixture.ada().creditLimit()).isNull();
    assertThat(fixture.version()).isEqualTo(4);
  }

  @Test
  void severalWritesToOneRecordGainOneVersionAndOneDecision() {
    Outcome outcome =
        fixture.submit("a", update(limit(200), at(1)), update(email("ada@example.com"), at(1)));

    assertThat(((Outcome.Accepted) outcome).results()).hasSize(2);
    assertThat(fixture.version()).isEqualTo(2);
    assertThat(fixture.journal()).hasSize(2);
    assertThat(fixture.journal().get(1).decision().changedPaths())
        .containsExactly("credit_limit", "email");
  }

  @Test
  void aUnitWithRefusedWritesNamesEachAndChangesNothing() {
    Outcome outcome =
        fixture.submit(
            "a",
            newCustomer(BOB),
            update(limit(1), at(5)),
            new Write(ORDER, new Edit.RelyOn(Version.FIRST)));

    assertThat(
            ((Outcome.Refused) outcome).refusals().stream().map(r -> r.index() + " " + r.reason()))
        .containsExactly("1 VERSION_CONFLICT", "2 RECORD_NOT_FOUND");
    assertThat(fixture.view(BOB)).isNull();
  }

  @Test
  void aUnitThatReliedOnARecordBeingMissingIsRefusedOnceItIsThere() {
    Write missing = new Write(BOB, new Edit.RelyOn(Version.NONE));
    assertThat(said(fixture.submit("a", update(limit(1), at(1)), missing))).isEqualTo("SAVED");

    fixture.submit("b", newCustomer(BOB));

    assertThat(said(fixture.submit("a", update(limit(2), at(2)), missing)))
        .isEqualTo("VERSION_CONFLICT");
  }

  @Test
  void anOrderNeedsItsCustomerWhichItsOwnUnitMayCreate() {
    assertThat(said(fixture.submit("a", order(BOB, PaymentStatus.PENDING))))
        .isEqualTo("RECORD_NOT_FOUND");
    assertThat(said(fixture.submit("a", order(BOB, PaymentStatus.PENDING), newCustomer(BOB))))
        .isEqualTo("SAVED");
  }

  @Test
  void twoLegalStepsInOneUnitCannotMakeAnIllegalRevision() {
    fixture.submit("a", order(ADA, PaymentStatus.PENDING));

    assertThat(
            said(fixture.submit("a", status(PaymentStatus.PAID), status(PaymentStatus.REFUNDED))))
        .isEqualTo("RULE_VIOLATED");
  }

  private static Write order(RecordName customer, PaymentStatus status) {
    return new Write(
        ORDER,
        new Edit.Create(
            Patch.builder()
                .set("customer", customer.value())
                .set("payment_status", status.name())
                .build(),
            false));
  }

  private static Write status(PaymentStatus status) {
    return new Write(
        ORDER,
        new Edit.Update(
            Patch.builder().set("payment_status", status.name()).build(), false, at(1)));
  }
}
