package dev.holdfast.application.pessimistic;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.keeping;
import static dev.holdfast.application.Writes.merging;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.RESERVATION_EXPIRED;
import static dev.holdfast.domain.journal.RefusalReason.RESERVATION_LOST;
import static dev.holdfast.domain.journal.Verdict.EXPIRED;
import static dev.holdfast.domain.journal.Verdict.LOCKED;
import static dev.holdfast.domain.journal.Verdict.REJECTED;
import static dev.holdfast.domain.journal.Verdict.RESERVED;
import static dev.holdfast.domain.journal.Verdict.REVIVED;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.TestOperator;
import dev.holdfast.application.TestOperator.Granted;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each cell of the table of calls against the states of a reservation. */
class ReservationTableTest extends UseCaseFixture {
  /** The ways into the last column. Each leaves the record free. */
  enum Ending {
    RELEASED,
    RELEASED_BY_A_SAVE,
    BROKEN,
    TAKEN_OVER,
    LAPSED_AND_WRITTEN,
    LAPSED_AND_GRANTED,
    NEVER_GRANTED,
    OF_ANOTHER_RECORD
  }

  @Test
  void whileHeldAWriteWithoutATokenIsRefusedToAnyone() {
    alice.reserve(ada);

    refused(RECORD_RESERVED, () -> bob.save(raise(ada)));
    refused(RECORD_RESERVED, () -> alice.save(raise(ada)));
    refused(RECORD_RESERVED, () -> sue.save(merging(raise(ada))));
  }

  @Test
  void whileHeldAReserveIsRefusedToAnyone() {
    alice.reserve(ada);

    refused(RECORD_RESERVED, () -> bob.reserve(ada));
    refused(RECORD_RESERVED, () -> alice.reserve(ada));
  }

  @Test
  void whileHeldAWriteWithTheTokenSavesAndReleasesUnlessItKeeps() {
    Granted grant = alice.reserve(ada);

    Revision kept = alice.save(keeping(grant.token(), raise(ada)));
    assertThat(bob.reservationOf(ada)).isEqualTo(grant.reservation());
    refused(RECORD_RESERVED, () -> bob.save(raise(kept)));

    Revision released = alice.save(releasing(grant.token(), raise(kept)));
    assertThat(bob.reservationOf(ada)).isNull();
    assertThat(bob.save(raise(released)).version().number()).isEqualTo(4);
  }

  @Test
  void whileHeldARenewalExtends() {
    Granted grant = alice.reserve(ada);
    clock.advance(Duration.ofMinutes(1));

    Reservation renewed = alice.renew(grant, Duration.ofHours(1));

    assertThat(renewed.expireTime()).isEqualTo(clock.now().plusSeconds(3600));
    assertThat(renewed.fence()).isEqualTo(grant.reservation().fence());
    assertThat(bob.reservationOf(ada)).isEqualTo(renewed);
    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void whileHeldAReleaseReleases() {
    alice.release(alice.reserve(ada));

    assertThat(bob.view(ada.name())).isEqualTo(new RecordView(ada, ReservationView.VACANT));
  }

  @Test
  void whileHeldAnotherOperatorCannotUseTheToken() {
    assertOfNoUse(bob, alice.reserve(ada));
  }

  @Test
  void onceLapsedAWriteWithoutATokenSaves() {
    reserveAndLapse();

    assertThat(bob.save(raise(ada)).version().number()).isEqualTo(2);
  }

  @Test
  void onceLapsedAReserveIsGranted() {
    long fence = reserveAndLapse().reservation().fence().number();

    assertThat(bob.reserve(ada).reservation().fence().number()).isGreaterThan(fence);
  }

  @Test
  void onceLapsedAWriteWithTheTokenHasExpiredUntilARenewalRevivesIt() {
    Granted grant = reserveAndLapse();
    await().until(() -> bob.verdicts(ada.name()).contains(EXPIRED));
    Write save = releasing(grant.token(), raise(ada));

    refused(RESERVATION_EXPIRED, () -> alice.save(save));
    assertThat(alice.renew(grant).fence()).isEqualTo(grant.reservation().fence());
    refused(RECORD_RESERVED, () -> bob.save(raise(ada)));
    alice.save(save);

    assertThat(bob.verdicts(ada.name()))
        .containsExactly(SAVED, RESERVED, EXPIRED, REJECTED, REVIVED, LOCKED, SAVED);
  }

  @Test
  void onceLapsedAReleaseReleasesSoThatNothingRevivesIt() {
    Granted grant = reserveAndLapse();

    alice.release(grant);

    assertThat(bob.verdicts(ada.name())).endsWith(Verdict.RELEASED);
    refused(RESERVATION_LOST, () -> alice.renew(grant));
  }

  @ParameterizedTest
  @EnumSource
  void onceEndedTheTokenIsOfNoUseAndTheRecordIsFreeUnlessHeldAnew(Ending ending) {
    Granted ended = end(ending);

    assertOfNoUse(alice, ended);
    Revision saved = bob.save(raise(bob.reread(ada)));
    bob.reserve(ada);

    refused(RECORD_RESERVED, () -> alice.save(raise(saved)));
    refused(RECORD_RESERVED, () -> alice.reserve(ada));
    assertOfNoUse(alice, ended);
  }

  private void assertOfNoUse(TestOperator operator, Granted grant) {
    RecordView before = operator.view(ada.name());

    refused(
        RESERVATION_LOST, () -> operator.save(releasing(grant.token(), raise(before.revision()))));
    refused(RESERVATION_LOST, () -> operator.renew(grant));
    operator.release(grant);

    assertThat(operator.view(ada.name())).isEqualTo(before);
  }

  private Granted end(Ending ending) {
    Granted grant =
        switch (ending) {
          case LAPSED_AND_WRITTEN, LAPSED_AND_GRANTED -> reserveAndLapse();
          case NEVER_GRANTED -> forAda(new ReservationToken("made up"));
          case OF_ANOTHER_RECORD -> forAda(alice.reserve(alice.save(newCustomer("grace"))).token());
          default -> alice.reserve(ada);
        };
    switch (ending) {
      case RELEASED -> alice.release(grant);
      case RELEASED_BY_A_SAVE -> alice.save(releasing(grant.token(), raise(ada)));
      case BROKEN -> sue.breakOff(grant, Duration.ZERO);
      case TAKEN_OVER -> alice.release(alice.reserve(ada, TestOperator.TAKING_OVER));
      case LAPSED_AND_WRITTEN -> bob.save(raise(ada));
      case LAPSED_AND_GRANTED -> bob.release(bob.reserve(ada));
      case NEVER_GRANTED, OF_ANOTHER_RECORD -> {}
    }
    return grant;
  }

  private Granted forAda(ReservationToken token) {
    return new Granted(alice.view(ada.name()), null, token);
  }
}
