package dev.holdfast.application.pessimistic;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.RESERVATION_LOST;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.TestOperator;
import dev.holdfast.application.TestOperator.Granted;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.decision.Divergence;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationToken;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReservationTest extends UseCaseFixture {
  private static final RefusalDetail BROKEN_BY_SUE =
      new RefusalDetail.Breached(new Reservation.Breach(new Operator("sue"), "gone home"));

  @Test
  void theFenceGrowsWithEachGrantAndTheVersionDoesNot() {
    List<Long> fences = new ArrayList<>();
    for (TestOperator operator : List.of(alice, bob, alice)) {
      Granted grant = operator.reserve(ada);
      fences.add(grant.reservation().fence().number());
      operator.renew(grant);
      operator.release(grant);
    }

    assertThat(fences).isSorted().doesNotHaveDuplicates();
    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void resumingADraftOnARecordThatHasMovedOnIsAConflict() {
    Revision raised = bob.save(raise(ada));

    Refusal stale = refused(VERSION_CONFLICT, () -> resume(ada));

    assertThat(stale.current().revision()).isEqualTo(raised);
    assertThat(((RefusalDetail.Diverged) stale.detail()).divergence().fields())
        .map(Divergence.ChangedField::path)
        .containsExactly("credit_limit");
    assertThat(resume(raised).record().revision()).isEqualTo(raised);
  }

  private Granted resume(Revision seen) {
    return alice.reserve(seen, TestOperator.terms(seen.version(), false, Duration.ZERO));
  }

  @Test
  void theVersionIsStillCheckedAndARefusedSaveKeepsTheReservation() {
    Revision raised = bob.save(raise(ada));
    ReservationToken token = alice.reserve(ada).token();

    refused(VERSION_CONFLICT, () -> alice.save(releasing(token, raise(ada))));

    refused(RECORD_RESERVED, () -> bob.save(raise(raised)));
    assertThat(alice.save(releasing(token, raise(raised))).version().number()).isEqualTo(3);
  }

  @Test
  void aSaveThatChangesNothingStillReleases() {
    assertThat(alice.save(releasing(alice.reserve(ada).token(), update(ada)))).isEqualTo(ada);
    assertThat(bob.reservationOf(ada)).isNull();
  }

  @Test
  void takingOverMovesOnesOwnReservationToANewToken() {
    Granted firstTab = alice.reserve(ada);
    refused(RECORD_RESERVED, () -> bob.reserve(ada, TestOperator.TAKING_OVER));

    Granted secondTab = alice.reserve(ada, TestOperator.TAKING_OVER);

    assertThat(secondTab.reservation().fence().number())
        .isGreaterThan(firstTab.reservation().fence().number());
    refused(RESERVATION_LOST, () -> alice.save(releasing(firstTab.token(), raise(ada))));
    assertThat(alice.save(releasing(secondTab.token(), raise(ada))).version().number())
        .isEqualTo(2);
  }

  @Test
  void aBreakEndsTheReservationWithThatFenceAndNoLaterOne() {
    Granted old = alice.reserve(ada);
    alice.release(old);
    Reservation later = bob.reserve(ada).reservation();

    refused(RESERVATION_LOST, () -> sue.breakOff(old, Duration.ZERO));

    assertThat(alice.reservationOf(ada)).isEqualTo(later);
  }

  @Test
  void duringTheGraceTheHolderMaySaveButNeitherRenewNorTakeOver() {
    Granted grant = alice.reserve(ada);

    Reservation broken = sue.breakOff(grant, Duration.ofHours(1));

    assertThat(broken.expireTime()).isEqualTo(grant.reservation().expireTime());
    assertThat(refused(RESERVATION_LOST, () -> alice.renew(grant)).detail())
        .isEqualTo(BROKEN_BY_SUE);
    refused(RECORD_RESERVED, () -> alice.reserve(ada, TestOperator.TAKING_OVER));
    refused(RECORD_RESERVED, () -> bob.save(raise(ada)));
    assertThat(alice.save(releasing(grant.token(), raise(ada))).version().number()).isEqualTo(2);
  }

  @Test
  void afterTheGraceTheReservationIsLostAndNotMerelyLapsed() {
    Granted grant = alice.reserve(ada);
    sue.breakOff(grant, Duration.ofMinutes(1));

    clock.advance(Duration.ofMinutes(1));

    assertThat(bob.reservationOf(ada)).isNull();
    assertThat(
            refused(RESERVATION_LOST, () -> alice.save(releasing(grant.token(), raise(ada))))
                .detail())
        .isEqualTo(BROKEN_BY_SUE);
    refused(RESERVATION_LOST, () -> alice.renew(grant));
  }
}
