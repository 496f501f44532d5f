package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_EXPIRED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_LOST;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.instant;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.release;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.v1.Verdict.VERDICT_EXPIRED;
import static dev.holdfast.v1.Verdict.VERDICT_LOCKED;
import static dev.holdfast.v1.Verdict.VERDICT_REJECTED;
import static dev.holdfast.v1.Verdict.VERDICT_RELEASED;
import static dev.holdfast.v1.Verdict.VERDICT_RESERVED;
import static dev.holdfast.v1.Verdict.VERDICT_REVIVED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.rpc.RetryInfo;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReserveResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each cell of the table of calls against the states of a reservation. */
class ReservationTableTest extends Story {
  private final Customer ada = alice.newCustomer();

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
  void whileHeldAWriteWithoutATokenIsRefusedToAnyoneAndToldWhoHoldsIt() {
    Reservation held = alice.send(reserve(ada).setPurpose("review")).getReservation();

    Refused refusal = refused(RECORD_RESERVED, () -> bob.send(raise(ada)));

    assertThat(refusal.detail(Reservation.class)).isEqualTo(held);
    assertThat(refusal.detail(RetryInfo.class).getRetryDelay().getSeconds()).isBetween(1L, 300L);
    assertThat(refusal.sentence()).contains("alice");
    refused(RECORD_RESERVED, () -> alice.send(raise(ada)));
    refused(RECORD_RESERVED, () -> sue.send(raise(ada).setMerge(true)));
  }

  @Test
  void whileHeldAReserveIsRefusedToAnyone() {
    alice.send(reserve(ada));

    refused(RECORD_RESERVED, () -> bob.send(reserve(ada)));
    refused(RECORD_RESERVED, () -> alice.send(reserve(ada)));
  }

  @Test
  void whileHeldAWriteWithTheTokenSavesAndReleasesUnlessItKeeps() {
    ReserveResponse grant = alice.send(reserve(ada));

    Customer kept =
        alice.send(raise(ada).setReservationToken(grant.getToken()).setKeepReservation(true));
    assertThat(kept.getReservation()).isEqualTo(grant.getReservation());
    refused(RECORD_RESERVED, () -> bob.send(raise(kept)));

    Customer released = alice.send(raise(kept).setReservationToken(grant.getToken()));
    assertThat(released.hasReservation()).isFalse();
    assertThat(bob.send(raise(released)).getVersion()).isEqualTo(4);
  }

  @Test
  void whileHeldARenewalExtends() {
    ReserveResponse grant = alice.send(reserve(ada));

    Reservation renewed = alice.send(renew(grant).setTtl(seconds(3600)));

    assertThat(instant(renewed.getExpireTime()))
        .isAfter(instant(renewed.getCreateTime()).plusSeconds(3600));
    assertThat(renewed.getFence()).isEqualTo(grant.getReservation().getFence());
    assertThat(bob.reread(ada)).isEqualTo(ada.toBuilder().setReservation(renewed).build());
  }

  @Test
  void whileHeldAReleaseReleases() {
    alice.send(release(alice.send(reserve(ada))));

    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void whileHeldAnotherOperatorCannotUseTheToken() {
    ReserveResponse grant = alice.send(reserve(ada));

    assertOfNoUse(bob, grant);
  }

  @Waits
  void onceLapsedAWriteWithoutATokenSaves() {
    alice.reserveAndLapse(ada);

    assertThat(bob.send(raise(ada)).getVersion()).isEqualTo(2);
  }

  @Waits
  void onceLapsedAReserveIsGranted() {
    long fence = alice.reserveAndLapse(ada).getReservation().getFence();

    assertThat(bob.send(reserve(ada)).getReservation().getFence()).isGreaterThan(fence);
  }

  @Waits
  void onceLapsedAWriteWithTheTokenHasExpiredUntilARenewalRevivesIt() {
    ReserveResponse grant = alice.reserveAndLapse(ada);
    soon().until(() -> bob.verdicts(ada.getName()).contains(VERDICT_EXPIRED));
    var save = raise(ada).setReservationToken(grant.getToken());

    refused(RESERVATION_EXPIRED, () -> alice.send(save));
    assertThat(alice.send(renew(grant)).getFence()).isEqualTo(grant.getReservation().getFence());
    refused(RECORD_RESERVED, () -> bob.send(raise(ada)));
    alice.send(save);

    assertThat(bob.verdicts(ada.getName()))
        .containsExactly(
            VERDICT_SAVED,
            VERDICT_RESERVED,
            VERDICT_EXPIRED,
            VERDICT_REJECTED,
            VERDICT_REVIVED,
            VERDICT_LOCKED,
            VERDICT_SAVED);
  }

  @Waits
  void onceLapsedAReleaseReleasesSoThatNothingRevivesIt() {
    ReserveResponse grant = alice.reserveAndLapse(ada);

    alice.send(release(grant));

    assertThat(bob.verdicts(ada.getName())).endsWith(VERDICT_RELEASED);
    refused(RESERVATION_LOST, () -> alice.send(renew(grant)));
  }

  @ParameterizedTest
  @EnumSource
  @Execution(ExecutionMode.CONCURRENT)
  void onceEndedTheTokenIsOfNoUseAndTheRecordIsFreeUnlessHeldAnew(Ending ending) {
    ReserveResponse ended = end(ending);

    assertOfNoUse(alice, ended);
    Customer saved = bob.send(raise(bob.reread(ada)));
    bob.send(reserve(ada));

    refused(RECORD_RESERVED, () -> alice.send(raise(saved)));
    refused(RECORD_RESERVED, () -> alice.send(reserve(ada)));
    assertOfNoUse(alice, ended);
  }

  private void assertOfNoUse(OperatorStubs stubs, ReserveResponse grant) {
    Customer before = stubs.reread(ada);

    refused(
        RESERVATION_LOST, () -> stubs.send(raise(before).setReservationToken(grant.getToken())));
    refused(RESERVATION_LOST, () -> stubs.send(renew(grant)));
    stubs.send(release(grant));

    assertThat(stubs.reread(ada)).isEqualTo(before);
  }

  private ReserveResponse end(Ending ending) {
    ReserveResponse grant =
        switch (ending) {
          case LAPSED_AND_WRITTEN, LAPSED_AND_GRANTED -> alice.reserveAndLapse(ada);
          case NEVER_GRANTED -> forAda("made up");
          case OF_ANOTHER_RECORD -> forAda(alice.send(reserve(alice.newCustomer())).getToken());
          default -> alice.send(reserve(ada));
        };
    switch (ending) {
      case RELEASED -> alice.send(release(grant));
      case RELEASED_BY_A_SAVE -> alice.send(raise(ada).setReservationToken(grant.getToken()));
      case BROKEN -> sue.send(breakOff(grant));
      case TAKEN_OVER -> alice.send(release(alice.send(reserve(ada).setTakeOver(true))));
      case LAPSED_AND_WRITTEN -> bob.send(raise(ada));
      case LAPSED_AND_GRANTED -> bob.send(release(bob.send(reserve(ada))));
      case NEVER_GRANTED, OF_ANOTHER_RECORD -> {}
    }
    return grant;
  }

  private ReserveResponse forAda(String token) {
    return ReserveResponse.newBuilder()
        .setToken(token)
        .setReservation(Reservation.newBuilder().setName(ada.getName()))
        .build();
  }
}
