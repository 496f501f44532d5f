package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_RESERVED;
import static dev.holdfast.bootstrap.contract.ExpectedError.SHUTTING_DOWN;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.release;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.reserve;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.ReservationServiceGrpc;
import dev.holdfast.v1.ReserveResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

class QueueTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  private List<String> waiters() {
    return alice.reread(ada).getReservation().getWaitersList().stream()
        .map(Reservation.Waiter::getOperator)
        .toList();
  }

  @Waits
  void twentyWaitersOnTwoInstancesAreServedInOrderOfArrival() {
    ReserveResponse held = alice.send(reserve(ada));
    List<String> names = IntStream.range(0, 20).mapToObj(n -> "waiter " + n).toList();
    List<OperatorStubs> operators = new ArrayList<>();
    List<Future<ReserveResponse>> grants = new ArrayList<>();
    for (String name : names) {
      OperatorStubs stubs =
          new OperatorStubs(
              (operators.size() % 2 == 0 ? instances.one : instances.two).client(name));
      operators.add(stubs);
      grants.add(stubs.queue(reserve(ada)));
    }

    assertThat(alice.send(renew(held)).getWaitersList())
        .map(Reservation.Waiter::getOperator)
        .isEqualTo(names);
    alice.send(release(held));
    for (int turn = 0; turn < 20; turn++) {
      ReserveResponse grant = outcome(grants.get(turn));
      assertThat(grant.getRecord().getCustomer().getVersion()).isEqualTo(turn + 1);
      operators
          .get(turn)
          .send(raise(grant.getRecord().getCustomer()).setReservationToken(grant.getToken()));
    }
  }

  @Waits
  void aWaiterWhoHangsUpLeavesTheQueue() {
    ReserveResponse held = alice.send(reserve(ada));
    Future<ReserveResponse> impatient = bob.queue(reserve(ada));
    Future<ReserveResponse> patient = sue.queue(reserve(ada));

    impatient.cancel(true);

    soon().untilAsserted(() -> assertThat(waiters()).containsExactly("sue"));
    alice.send(release(held));
    assertThat(outcome(patient).getReservation().getHolder()).isEqualTo("sue");
  }

  @Waits
  void aWaiterWhoseInstanceStopsIsSentElsewhereAndLeavesTheQueue() {
    alice.send(reserve(ada));
    try (TestServer third = instances.one.another()) {
      Future<ReserveResponse> waiting = new OperatorStubs(third.client("bob")).queue(reserve(ada));

      third.stop();

      refused(SHUTTING_DOWN, () -> outcome(waiting));
      assertThat(waiters()).isEmpty();
    }
  }

  @Waits
  void aHundredWaitersHoldNoConnectionAndTheNextIsTurnedAway() {
    alice.send(reserve(ada));
    var stub = ReservationServiceGrpc.newFutureStub(instances.two.client("crowd").channel());
    var request = reserve(ada).setWait(seconds(60));

    // An instance has far fewer connections than this, and still reads and saves.
    var crowd = IntStream.range(0, 100).mapToObj(n -> stub.reserve(request.build())).toList();
    try {
      soon().until(() -> waiters().size() == 100);

      assertThat(bob.reread(bob.send(raise(bob.newCustomer()))).getVersion()).isEqualTo(2);
      soon()
          .until(
              () ->
                  instances
                      .sql(
                          "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND xact_start IS NOT NULL AND pid <> pg_backend_pid()")
                      .isEmpty());
      refused(RECORD_RESERVED, () -> bob.send(request));
      assertThat(crowd).noneMatch(Future::isDone);
    } finally {
      crowd.forEach(waiter -> waiter.cancel(true));
    }
  }
}
