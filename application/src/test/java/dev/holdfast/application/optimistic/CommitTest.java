package dev.holdfast.application.optimistic;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.customer;
import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.newNote;
import static dev.holdfast.application.Writes.newOrder;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.application.Writes.reliedOn;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RULE_VIOLATED;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.TestOperator.Granted;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.Write;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Several writes, saved whole or not at all. */
class CommitTest extends UseCaseFixture {
  private final Revision grace = alice.save(newCustomer("grace"));

  private static long version(Result result) {
    return result.record().revision().version().number();
  }

  @Test
  void nothingIsWrittenIfARecordReliedOnHasBeenDeleted() {
    alice.save(delete(grace));

    refused(VERSION_CONFLICT, () -> bob.commit(raise(ada), reliedOn(grace)));
    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void relyingOnARecordNeitherChangesItNorMindsItsReservation() {
    RecordView reserved = alice.reserve(grace).record();

    assertThat(bob.commit(raise(ada), reliedOn(grace))).hasSize(1);
    assertThat(bob.view(grace.name())).isEqualTo(reserved);
  }

  @Test
  void aRecordNamedBySeveralWritesGainsOneVersion() {
    ReservationToken token = bob.reserve(ada).token();

    List<Result> results =
        bob.commit(
            releasing(token, raise(ada)),
            releasing(token, update(ada, "email", "b@example.com")),
            reliedOn(ada));

    assertThat(results).map(CommitTest::version).containsExactly(2L, 2L);
    assertThat(alice.reread(ada)).isEqualTo(results.get(0).record().revision());
    assertThat(alice.reread(ada).fields().asMap())
        .containsEntry("credit_limit", "1001.00 USD")
        .containsEntry("email", "b@example.com");
    assertThat(alice.reservationOf(ada)).isNull();
  }

  @Test
  void twoWritesCannotStepRoundARuleThatTheirOneRevisionWouldBreak() {
    Revision order = alice.save(newOrder(1, ada.name()));

    refused(
        RULE_VIOLATED,
        () ->
            bob.commit(
                update(order, "payment_status", "PAID"),
                update(order, "payment_status", "REFUNDED")));
  }

  @Test
  void aCustomerItsOrderAndItsNoteCanArriveTogether() {
    Write order = newOrder(1, customer("zoe"));

    assertThat(bob.commit(newCustomer("zoe"), order, newNote("n", order.name())))
        .map(CommitTest::version)
        .containsExactly(1L, 1L, 1L);
  }

  @Test
  void aNewOrderBelongsToTheCustomerThatItHasAtTheEndOfItsCommit() {
    Write order = newOrder(1, ada.name());

    alice.commit(
        order,
        update(new Revision.Key(order.name(), Version.FIRST), "customer", "customers/grace"));

    assertThat(alice.view(order.name()).revision().fields().get("customer"))
        .isEqualTo("customers/grace");
  }

  @Test
  void aRefusedCommitKeepsTheReservationsThatItWouldHaveReleased() {
    Granted grant = bob.reserve(ada);
    alice.save(raise(grace));

    refused(VERSION_CONFLICT, () -> bob.commit(releasing(grant.token(), raise(ada)), raise(grace)));

    assertThat(alice.reservationOf(ada)).isEqualTo(grant.reservation());
  }
}
