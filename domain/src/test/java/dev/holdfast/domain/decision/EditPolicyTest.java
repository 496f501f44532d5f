package dev.holdfast.domain.decision;

import static dev.holdfast.domain.decision.Office.ADA;
import static dev.holdfast.domain.decision.Office.at;
import static dev.holdfast.domain.decision.Office.email;
import static dev.holdfast.domain.decision.Office.limit;
import static dev.holdfast.domain.decision.Office.merge;
import static dev.holdfast.domain.decision.Office.newCustomer;
import static dev.holdfast.domain.decision.Office.said;
import static dev.holdfast.domain.decision.Office.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.Kinds;
import dev.holdfast.domain.customer.Email;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.PaymentStatus;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Occupancy;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Guard;
import dev.holdfast.domain.write.Write;
import org.junit.jupiter.api.Test;

class EditPolicyTest {
  private static final RecordName BOB = Kinds.parse("customers/bob");
  private static final RecordName ORDER = Kinds.parse("orders/42");

  private final Office office = new Office();

  @Test
  void theSecondEditorOfOneVersionConflictsAndMayMerge() {
    assertThat(said(office.submit("a", update(limit(200), at(1))))).isEqualTo("SAVED");
    assertThat(said(office.submit("b", update(email("ada@example.com"), at(1)))))
        .isEqualTo("VERSION_CONFLICT");
    assertThat(said(office.submit("b", merge(email("ada@example.com"), at(1)))))
        .isEqualTo("MERGED");

    assertThat(office.ada().creditLimit()).hasToString("200.00 USD");
    assertThat(office.ada().email()).isEqualTo(new Email("ada@example.com"));
    assertThat(office.version()).isEqualTo(3);
  }

  @Test
  void aVersionThatNeverWasCannotBeMergedFrom() {
    assertThat(said(office.submit("a", merge(limit(1), at(9))))).isEqualTo("VERSION_CONFLICT");
  }

  @Test
  void aSaveThatChangesNothingKeepsTheVersion() {
    assertThat(said(office.submit("a", update(Patch.EMPTY, at(1))))).isEqualTo("UNCHANGED");
    assertThat(office.version()).isEqualTo(1);
  }

  @Test
  void existenceIsCheckedBeforeTheReservationAndThatBeforeTheVersion() {
    ReservationToken token = office.reserve("a");
    assertThat(said(office.submit("b", update(limit(1), at(9))))).isEqualTo("RECORD_RESERVED");

    office.submit("a", new Write(ADA, new Edit.Delete(new Guard(Version.FIRST, token, true))));

    assertThat(said(office.submit("a", update(limit(1), new Guard(new Version(9), token, false)))))
        .isEqualTo("RECORD_DELETED");
    assertThat(office.view(ADA).occupancy()).isEqualTo(Occupancy.VACANT);
  }

  @Test
  void aDeletedRecordKeepsItsNameUntilItIsRestored() {
    office.submit("a", update(limit(200), at(1)));
    office.submit("a", new Write(ADA, new Edit.Delete(at(2))));

    assertThat(said(office.submit("a", newCustomer(ADA)))).isEqualTo("RECORD_EXISTS");
    assertThat(said(office.submit("a", new Write(ADA, new Edit.Restore(new Version(7), at(3))))))
        .isEqualTo("RECORD_NOT_FOUND");
    assertThat(said(office.submit("a", new Write(ADA, new Edit.Restore(Version.FIRST, at(3))))))
        .isEqualTo("SAVED");
    assertThat(office.view(ADA).revision().deleted()).isFalse();
    assertThat(office.ada().creditLimit()).isNull();
    assertThat(office.version()).isEqualTo(4);
  }

  @Test
  void severalWritesToOneRecordGainOneVersionAndOneDecision() {
    Outcome outcome =
        office.submit("a", update(limit(200), at(1)), update(email("ada@example.com"), at(1)));

    assertThat(((Outcome.Accepted) outcome).results()).hasSize(2);
    assertThat(office.version()).isEqualTo(2);
    assertThat(office.journal()).hasSize(2);
    assertThat(office.journal().get(1).decision().changedPaths())
        .containsExactly("credit_limit", "email");
  }

  @Test
  void aUnitWithRefusedWritesNamesEachAndChangesNothing() {
    Outcome outcome =
        office.submit(
            "a",
            newCustomer(BOB),
            update(limit(1), at(5)),
            new Write(ORDER, new Edit.RelyOn(Version.FIRST)));

    assertThat(
            ((Outcome.Refused) outcome).refusals().stream().map(r -> r.index() + " " + r.reason()))
        .containsExactly("1 VERSION_CONFLICT", "2 RECORD_NOT_FOUND");
    assertThat(office.view(BOB)).isNull();
  }

  @Test
  void aUnitThatReliedOnARecordBeingMissingIsRefusedOnceItIsThere() {
    Write missing = new Write(BOB, new Edit.RelyOn(Version.NONE));
    assertThat(said(office.submit("a", update(limit(1), at(1)), missing))).isEqualTo("SAVED");

    office.submit("b", newCustomer(BOB));

    assertThat(said(office.submit("a", update(limit(2), at(2)), missing)))
        .isEqualTo("VERSION_CONFLICT");
  }

  @Test
  void anOrderNeedsItsCustomerWhichItsOwnUnitMayCreate() {
    assertThat(said(office.submit("a", order(BOB, PaymentStatus.PENDING))))
        .isEqualTo("RECORD_NOT_FOUND");
    assertThat(said(office.submit("a", order(BOB, PaymentStatus.PENDING), newCustomer(BOB))))
        .isEqualTo("SAVED");
  }

  @Test
  void twoLegalStepsInOneUnitCannotMakeAnIllegalRevision() {
    office.submit("a", order(ADA, PaymentStatus.PENDING));

    assertThat(said(office.submit("a", status(PaymentStatus.PAID), status(PaymentStatus.REFUNDED))))
        .isEqualTo("RULE_VIOLATED");
  }

  private static Write order(RecordName customer, PaymentStatus status) {
    return new Write(
        ORDER,
        new Edit.Create(
            Patch.builder().set(Order.CUSTOMER, customer).set(Order.STATUS, status).build(),
            false));
  }

  private static Write status(PaymentStatus status) {
    return new Write(
        ORDER, new Edit.Update(Patch.builder().set(Order.STATUS, status).build(), false, at(1)));
  }
}
