package dev.holdfast.application.pessimistic;

import static dev.holdfast.application.Outcomes.accepted;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Outcomes.verdict;
import static dev.holdfast.application.TestOperator.WAITING;
import static dev.holdfast.application.Writes.askFor;
import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.application.Writes.unit;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_DELETED;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_NOT_FOUND;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.RESERVATION_LOST;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static dev.holdfast.domain.journal.Verdict.LOCKED;
import static dev.holdfast.domain.journal.Verdict.REJECTED;
import static dev.holdfast.domain.journal.Verdict.RESERVED;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.TestOperator;
import dev.holdfast.application.TestOperator.Granted;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.application.Writes;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.Ttl;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class QueueTest extends UseCaseFixture {
  @Test
  void aFreeRecordNeedsNoWaiting() {
    assertThat(bob.reserve(ada, WAITING).reservation().holder().name()).isEqualTo("bob");
  }

  @Test
  void aWaitForAnUnknownNameLeavesOneDecision() {
    Revision nobody = alice.dryRun().save(newCustomer("nobody"));

    refused(RECORD_NOT_FOUND, () -> alice.reserve(nobody, WAITING));

    assertThat(alice.verdicts(nobody.name())).containsExactly(REJECTED);
  }

  @Test
  void aWaitThatRunsOutIsRefusedOnceAndLeavesTheQueue() {
    alice.reserve(ada);

    Refusal refusal =
        refused(
            RECORD_RESERVED,
            () ->
                bob.reserve(ada, TestOperator.terms(Version.NONE, false, Duration.ofMillis(600))));

    assertThat(refusal.current().reservationView().reservation().holder().name())
        .isEqualTo("alice");
    assertThat(bob.waiters(ada)).isEmpty();
    assertThat(bob.verdicts(ada.name())).containsExactly(SAVED, RESERVED, LOCKED);
  }

  @Test
  void aLapseHandsTheRecordToTheWaiterAndNothingRevivesIt() {
    Granted held = alice.reserve(ada);
    var next = bob.queue(ada, WAITING);
    alice.renew(held, Duration.ofSeconds(1));

    clock.advance(Duration.ofSeconds(1));

    assertThat(Granted.of(next).reservation().holder().name()).isEqualTo("bob");
    refused(RESERVATION_LOST, () -> alice.renew(held));
  }

  @Test
  void whileAnyoneWaitsNoNewcomerIsGrantedNotEvenTheLastHolder() {
    Granted held = alice.reserve(ada);
    leaveAPlaceInTheQueue();

    alice.release(held);

    refused(RECORD_RESERVED, () -> alice.reserve(ada, TestOperator.TAKING_OVER));
  }

  @Test
  void aWaiterLearnsThatTheRecordWasDeletedOrHasMovedOnFromItsDraft() {
    ReservationToken token = alice.reserve(ada).token();
    var withDraft = bob.queue(ada, TestOperator.terms(ada.version(), false, WAITING.patience()));
    Revision raised = alice.save(releasing(token, raise(ada)));
    refused(VERSION_CONFLICT, () -> accepted(withDraft));

    token = alice.reserve(ada).token();
    var tooLate = bob.queue(ada, WAITING);
    alice.save(releasing(token, delete(raised)));
    refused(RECORD_DELETED, () -> accepted(tooLate));
  }

  @Test
  void thePlaceOfAWaiterWhoseInstanceDiedCountsUntilItLapses() {
    Granted held = alice.reserve(ada);
    leaveAPlaceInTheQueue();
    alice.renew(held, Duration.ofSeconds(1));
    clock.advance(Duration.ofSeconds(1));

    refused(RESERVATION_LOST, () -> alice.renew(held));
    refused(RECORD_RESERVED, () -> bob.reserve(ada));
    var next = bob.queue(ada, WAITING);
    clock.advance(Duration.ofSeconds(3));

    assertThat(Granted.of(next).record().reservationView().waiters()).isEmpty();
  }

  /** What an instance that dies leaves behind: a place for which nobody asks again. */
  private void leaveAPlaceInTheQueue() {
    try (Committer dying = new Committer(Writes.CATALOGS, store.writer, new RecordingObserver())) {
      assertThat(verdict(dying.submit(unit(askFor(ada.name(), Ttl.MAX)), Call.BACKGROUND)))
          .isEqualTo(LOCKED);
    }
  }
}
