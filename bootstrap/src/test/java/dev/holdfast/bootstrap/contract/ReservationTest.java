package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_LOST;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.instant;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.release;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListReservationsRequest;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReserveResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReservationTest extends Story {
  private final Customer ada = alice.newCustomer();

  @Test
  void aGrantLastsFiveMinutesAndComesWithTheRecordAsItIsNow() {
    Customer raised = bob.send(raise(ada));

    ReserveResponse grant = alice.send(reserve(ada).setPurpose("review"));

    Reservation held = grant.getReservation();
    assertThat(held)
        .extracting(Reservation::getName, Reservation::getHolder, Reservation::getPurpose)
        .containsExactly(ada.getName(), "alice", "review");
    assertThat(Duration.between(instant(held.getCreateTime()), instant(held.getExpireTime())))
        .hasMinutes(5);
    assertThat(grant.getRecord().getCustomer())
        .isEqualTo(raised.toBuilder().setReservation(held).build())
        .isEqualTo(bob.reread(ada));
  }

  @Test
  void theFenceGrowsWithEachGrantAndTheVersionDoesNot() {
    List<Long> fences = new ArrayList<>();
    for (OperatorStubs stubs : List.of(alice, bob, alice)) {
      ReserveResponse grant = stubs.send(reserve(ada));
      fences.add(grant.getReservation().getFence());
      stubs.send(renew(grant));
      stubs.send(release(grant));
    }

    assertThat(fences).isSorted().doesNotHaveDuplicates();
    assertThat(bob.reread(ada)).isEqualTo(ada);
  }

  @Test
  void resumingADraftOnARecordThatHasMovedOnIsAConflict() {
    Customer raised = bob.send(raise(ada));

    Conflict conflict =
        refused(VERSION_CONFLICT, () -> alice.send(reserve(ada).setVersion(1))).conflict();

    assertThat(conflict.getCurrent().getCustomer()).isEqualTo(raised);
    assertThat(conflict.getFieldsList())
        .map(Conflict.Field::getPath)
        .containsExactly("credit_limit");
    assertThat(alice.send(reserve(ada).setVersion(2)).getToken()).isNotEmpty();
  }

  @Test
  void theVersionIsStillCheckedAndARefusedSaveKeepsTheReservation() {
    Customer raised = bob.send(raise(ada));
    String token = alice.send(reserve(ada)).getToken();

    refused(VERSION_CONFLICT, () -> alice.send(raise(ada).setReservationToken(token)));

    refused(RECORD_RESERVED, () -> bob.send(raise(raised)));
    assertThat(alice.send(raise(raised).setReservationToken(token)).getVersion()).isEqualTo(3);
  }

  @Test
  void aSaveThatChangesNothingStillReleases() {
    String token = alice.send(reserve(ada)).getToken();

    assertThat(alice.send(update(ada.toBuilder()).setReservationToken(token))).isEqualTo(ada);
    assertThat(bob.reread(ada).hasReservation()).isFalse();
  }

  @Test
  void takingOverMovesOnesOwnReservationToANewToken() {
    ReserveResponse firstTab = alice.send(reserve(ada));

    refused(RECORD_RESERVED, () -> bob.send(reserve(ada).setTakeOver(true)));
    ReserveResponse secondTab = alice.send(reserve(ada).setTakeOver(true));

    assertThat(secondTab.getReservation().getFence())
        .isGreaterThan(firstTab.getReservation().getFence());
    refused(
        RESERVATION_LOST, () -> alice.send(raise(ada).setReservationToken(firstTab.getToken())));
    assertThat(alice.send(raise(ada).setReservationToken(secondTab.getToken())).getVersion())
        .isEqualTo(2);
  }

  @Test
  void theHolderOfABrokenReservationIsToldWhoBrokeItAndWhyEvenAfterItIsHeldAnew() {
    ReserveResponse grant = alice.send(reserve(ada));

    assertThat(sue.send(breakOff(grant)))
        .extracting(Reservation::getHolder, Reservation::getBrokenBy, Reservation::getBreakComment)
        .containsExactly("alice", "sue", "gone home");
    bob.send(reserve(ada));

    assertThat(
            refused(
                    RESERVATION_LOST,
                    () -> alice.send(raise(ada).setReservationToken(grant.getToken())))
                .sentence())
        .contains("sue", "gone home");
    assertThat(refused(RESERVATION_LOST, () -> alice.send(renew(grant))).sentence())
        .contains("sue", "gone home");
  }

  @Test
  void aBreakEndsTheReservationWithThatFenceAndNoLaterOne() {
    ReserveResponse old = alice.send(reserve(ada));
    alice.send(release(old));
    Reservation later = bob.send(reserve(ada)).getReservation();

    refused(RESERVATION_LOST, () -> sue.send(breakOff(old)));

    assertThat(alice.reread(ada).getReservation()).isEqualTo(later);
  }

  @Test
  void aBreakNeedsAFenceAndAComment() {
    ReserveResponse grant = alice.send(reserve(ada));

    invalid(() -> sue.send(breakOff(grant).clearFence().clearComment()), "fence", "comment");
  }

  @Test
  void duringTheGraceTheHolderMaySaveButNeitherRenewNorTakeOver() {
    ReserveResponse grant = alice.send(reserve(ada));

    Reservation broken = sue.send(breakOff(grant).setGrace(seconds(3600)));

    assertThat(broken.getExpireTime()).isEqualTo(grant.getReservation().getExpireTime());
    assertThat(refused(RESERVATION_LOST, () -> alice.send(renew(grant))).sentence())
        .contains("sue", "gone home");
    refused(RECORD_RESERVED, () -> alice.send(reserve(ada).setTakeOver(true)));
    refused(RECORD_RESERVED, () -> bob.send(raise(ada)));
    assertThat(alice.send(raise(ada).setReservationToken(grant.getToken())).getVersion())
        .isEqualTo(2);
  }

  @Waits
  void afterTheGraceTheReservationIsLostAndNotMerelyLapsed() {
    ReserveResponse grant = alice.send(reserve(ada));

    sue.send(breakOff(grant).setGrace(seconds(1)));
    soon().until(() -> !bob.reread(ada).hasReservation());

    assertThat(
            refused(
                    RESERVATION_LOST,
                    () -> alice.send(raise(ada).setReservationToken(grant.getToken())))
                .sentence())
        .contains("sue");
    refused(RESERVATION_LOST, () -> alice.send(renew(grant)));
  }

  @Waits
  void onlyTheReservationsInForceAreListed() {
    String holder = newId();
    OperatorStubs stubs = new OperatorStubs(instances.one.client(holder));
    stubs.send(release(stubs.send(reserve(alice.newCustomer()))));
    Reservation ofCustomer = stubs.send(reserve(alice.newCustomer())).getReservation();
    Reservation ofOrder = stubs.send(reserve(alice.newOrder())).getReservation();
    stubs.reserveAndLapse(ada);
    var request = ListReservationsRequest.newBuilder().setHolder(holder).setPageSize(1);

    var first = bob.reservations().listReservations(request.build());
    var last =
        bob.reservations().listReservations(request.setPageToken(first.getNextPageToken()).build());

    assertThat(first.getReservationsList()).containsExactly(ofCustomer);
    assertThat(last.getReservationsList()).containsExactly(ofOrder);
    assertThat(last.getNextPageToken()).isEmpty();
  }
}
