package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RESERVATION_LOST;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.instant;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.rpc.RetryInfo;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListReservationsRequest;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReserveResponse;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReservationTest extends EndToEndFixture {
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
  void aBreakNeedsAFenceAndAComment() {
    ReserveResponse grant = alice.send(reserve(ada));

    invalid(() -> sue.send(breakOff(grant).clearFence().clearComment()), "fence", "comment");
  }

  @Test
  void aHoldersReservationsAreListedPageByPage() {
    String holder = newId();
    OperatorStubs stubs = new OperatorStubs(instances.one.client(holder));
    Reservation ofCustomer = stubs.send(reserve(alice.newCustomer())).getReservation();
    Reservation ofOrder = stubs.send(reserve(alice.newOrder())).getReservation();
    alice.send(reserve(ada));
    var request = ListReservationsRequest.newBuilder().setHolder(holder).setPageSize(1);

    var first = bob.reservations().listReservations(request.build());
    var last =
        bob.reservations().listReservations(request.setPageToken(first.getNextPageToken()).build());

    assertThat(first.getReservationsList()).containsExactly(ofCustomer);
    assertThat(last.getReservationsList()).containsExactly(ofOrder);
    assertThat(last.getNextPageToken()).isEmpty();
  }

  @Test
  void aRefusalSaysWhoHoldsTheRecordAndWhenToTryAgain() {
    Reservation held = alice.send(reserve(ada).setPurpose("review")).getReservation();

    Refused refusal = refused(RECORD_RESERVED, () -> bob.send(raise(ada)));

    assertThat(refusal.detail(Reservation.class)).isEqualTo(held);
    assertThat(refusal.detail(RetryInfo.class).getRetryDelay().getSeconds()).isBetween(1L, 300L);
    assertThat(refusal.sentence()).contains("alice");
  }

  @Test
  void takeOverTtlAndKeepReservationReachTheirUseCases() {
    alice.send(reserve(ada));

    ReserveResponse secondTab = alice.send(reserve(ada).setTakeOver(true));
    Reservation renewed = alice.send(renew(secondTab).setTtl(seconds(3600)));
    Customer kept =
        alice.send(raise(ada).setReservationToken(secondTab.getToken()).setKeepReservation(true));

    assertThat(instant(renewed.getExpireTime()))
        .isAfter(instant(renewed.getCreateTime()).plusSeconds(3600));
    assertThat(kept.getReservation()).isEqualTo(renewed);
  }

  @Waits
  void aReservationExpiresByTheDatabasesClock() {
    String token = alice.reserveAndLapse(ada).getToken();

    refused(
        ExpectedError.RESERVATION_EXPIRED, () -> alice.send(raise(ada).setReservationToken(token)));
  }
}
