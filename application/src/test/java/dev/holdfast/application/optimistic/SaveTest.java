package dev.holdfast.application.optimistic;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.newOrder;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_DELETED;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_EXISTS;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_NOT_FOUND;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.RULE_VIOLATED;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static dev.holdfast.domain.journal.Verdict.UNCHANGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SaveTest extends UseCaseFixture {
  @Test
  void aChangeAddsOneToTheVersionAndNamesItsAuthor() {
    clock.advance(Duration.ofMinutes(1));

    Revision raised = bob.save(raise(ada));

    assertThat(raised.version().number()).isEqualTo(2);
    assertThat(raised.updatedBy().name()).isEqualTo("bob");
    assertThat(raised.createTime()).isEqualTo(ada.createTime());
    assertThat(raised.updateTime()).isEqualTo(clock.now());
    assertThat(alice.reread(ada)).isEqualTo(raised);
  }

  @Test
  void aSaveThatChangesNothingLeavesTheRecordAlone() {
    assertThat(bob.save(update(ada, "display_name", "Ada"))).isEqualTo(ada);
    assertThat(bob.verdicts(ada.name())).containsExactly(SAVED, UNCHANGED);
  }

  @Test
  void aDeletedCustomerCannotBeChangedOrReserved() {
    Revision deleted = alice.save(delete(ada));

    refused(RECORD_DELETED, () -> bob.save(raise(deleted)));
    refused(RECORD_DELETED, () -> bob.save(delete(deleted)));
    refused(RECORD_DELETED, () -> bob.reserve(deleted));
  }

  @Test
  void anIdNeverNamesASecondRecord() {
    refused(RECORD_EXISTS, () -> bob.save(newCustomer("ada")));
    alice.save(delete(ada));
    refused(RECORD_EXISTS, () -> bob.save(newCustomer("ada")));
  }

  @Test
  void anUnknownCustomerCannotBeChangedOrReserved() {
    Revision nobody = alice.dryRun().save(newCustomer("nobody"));

    refused(RECORD_NOT_FOUND, () -> alice.save(raise(nobody)));
    refused(RECORD_NOT_FOUND, () -> alice.save(delete(nobody)));
    refused(RECORD_NOT_FOUND, () -> alice.reserve(nobody));
  }

  @Test
  void theChecksRunInOrderRequestIdExistenceReservationVersionRules() {
    Revision order = alice.save(newOrder(1, ada.name()));
    Write pay = update(order, "payment_status", "PAID");
    Revision paid = bob.withRequestId("r").save(pay);
    Write staleAndWrong = update(order, "customer", "customers/other");

    refused(RULE_VIOLATED, () -> bob.save(update(paid, "customer", "customers/other")));
    refused(VERSION_CONFLICT, () -> bob.save(staleAndWrong));
    ReservationToken token = alice.reserve(order).token();
    refused(RECORD_RESERVED, () -> bob.save(staleAndWrong));
    alice.save(releasing(token, delete(paid)));
    refused(RECORD_DELETED, () -> bob.save(releasing(token, staleAndWrong)));
    assertThat(bob.withRequestId("r").save(pay)).isEqualTo(paid);
  }
}
