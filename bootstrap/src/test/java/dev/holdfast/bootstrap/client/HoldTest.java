package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.dollars;
import static dev.holdfast.bootstrap.client.Samples.limit;
import static dev.holdfast.bootstrap.client.Samples.newCustomer;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static dev.holdfast.bootstrap.client.Samples.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.access.Scope;
import dev.holdfast.client.ConflictException;
import dev.holdfast.client.Hold;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.Reason;
import dev.holdfast.client.ReservationLostException;
import dev.holdfast.client.ReservedException;
import dev.holdfast.v1.BreakRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.Verdict;
import io.grpc.Context;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class HoldTest extends ClientStories {
  private final String name = newCustomer(bob, 50);

  private Hold briefHold() {
    return alice.reserving(name).purpose("review").ttl(Duration.ofSeconds(1)).reserve();
  }

  private void cutRenewalsUntilItLapses() {
    network.losesRequest = "Renew"::equals;
    await().until(() -> !bob.customer(name).hasReservation());
  }

  private static Customer edited(Hold hold) {
    return hold.customer().toBuilder().setCreditLimit(dollars(70)).build();
  }

  @Test
  void aHoldKeepsOthersOutThroughItsSavesUntilItIsClosed() {
    Hold closed;
    try (Hold hold = alice.reserve(name, "review")) {
      closed = hold;
      hold.save(edited(hold));
      hold.run(work -> alice.run(nested -> raise(nested, name, 1)));

      Reservation met =
          catchThrowableOfType(ReservedException.class, () -> bob.run(work -> raise(work, name, 1)))
              .reservation();
      assertThat(met.getHolder()).isEqualTo("alice");
    }

    assertThat(bob.customer(name).hasReservation()).isFalse();
    assertThat(limit(bob.customer(name))).isEqualTo(71);
    assertThat(closed.lost()).isNotDone();
  }

  @Test
  void aHoldRenewsItselfPastItsFirstExpiry() {
    try (Hold hold = briefHold()) {
      long firstExpiry = hold.reservation().getExpireTime().getSeconds();

      await().until(() -> hold.reservation().getExpireTime().getSeconds() >= firstExpiry + 2);

      assertThat(bob.customer(name).getReservation().getFence())
          .isEqualTo(hold.reservation().getFence());
    }
  }

  @Test
  void aHoldRevivesWhenTheNetworkReturns() {
    try (Hold hold = briefHold()) {
      cutRenewalsUntilItLapses();
      assertThat(hold.lost().join().reason()).isEqualTo(Reason.RESERVATION_EXPIRED);

      network.losesRequest = method -> false;

      await().until(() -> verdicts(bob, name).contains(Verdict.VERDICT_REVIVED));
      await().until(() -> !hold.lost().isDone());
    }
  }

  @Test
  void aHoldThatIsCutOffWarnsEvenWhileItsTokenSupplierHangs() {
    CompletableFuture<String> late = new CompletableFuture<>();
    Thread holder = Thread.currentThread();
    Supplier<String> token =
        () -> holder.equals(Thread.currentThread()) ? server.token("alice") : late.join();

    try (HoldfastClient cutOff = network.client(server, "alice").token(token).build();
        Hold hold = cutOff.reserving(name).ttl(Duration.ofSeconds(1)).reserve()) {
      assertThat(hold.lost().join().reason()).isEqualTo(Reason.RESERVATION_EXPIRED);
    } finally {
      late.complete("");
    }
  }

  @Test
  void aClosedHoldNeverWarns() {
    Hold hold = alice.reserving(name).ttl(Duration.ofSeconds(3)).reserve();
    hold.close();

    try (Hold later = alice.reserving(name).ttl(Duration.ofSeconds(3)).reserve()) {
      network.losesRequest = "Renew"::equals;
      later.lost().join();
    }

    assertThat(hold.lost()).isNotDone();
  }

  @Test
  void aSaveThatMeetsALapseRevivesTheReservationItself() {
    try (Hold hold = briefHold()) {
      cutRenewalsUntilItLapses();
      Thread saver = Thread.currentThread();
      network.losesRequest = method -> !saver.equals(Thread.currentThread());

      assertThat(hold.save(edited(hold)).getVersion()).isEqualTo(2);
      assertThat(verdicts(bob, name))
          .containsSubsequence(
              Verdict.VERDICT_SAVED, Verdict.VERDICT_REVIVED, Verdict.VERDICT_REJECTED);
    }
  }

  @Test
  void aHoldThatLapsedWhileSomeoneSavedReportsItsLossAndCannotSave() {
    try (Hold hold = briefHold()) {
      cutRenewalsUntilItLapses();
      bob.run(work -> raise(work, name, 1));

      network.losesRequest = method -> false;

      await().until(() -> hold.lost().join() instanceof ReservationLostException);
      assertThatThrownBy(() -> hold.run(work -> raise(work, name, 100)))
          .isInstanceOf(ReservationLostException.class);
    }
    assertThat(limit(bob.customer(name))).isEqualTo(51);
  }

  @Test
  void aHoldBrokenWithAGraceHearsOfItAndCanStillSave() {
    try (Hold hold = alice.reserving(name).ttl(Duration.ofSeconds(6)).reserve()) {
      BreakRequest.Builder breaking =
          BreakRequest.newBuilder()
              .setName(name)
              .setFence(hold.reservation().getFence())
              .setComment("audit");
      breaking.getGraceBuilder().setSeconds(60);
      server.client("sue", Scope.SUPERVISE).reservations().break_(breaking.build());

      assertThat(hold.lost().join().description()).contains("sue", "audit");
      assertThat(hold.save(edited(hold)).getVersion()).isEqualTo(2);
    }
  }

  @Test
  void aWaitOutlastsTheClientsTimeoutAndEndsWithTheHoldersChange() {
    try (HoldfastClient hurried =
        network.client(server, "carol").timeout(Duration.ofMillis(300)).build()) {
      CompletableFuture<Hold> turn;
      try (Hold hold = alice.reserve(name, "review")) {
        turn =
            CompletableFuture.supplyAsync(
                hurried.reserving(name).waitUpTo(Duration.ofSeconds(30))::reserve);
        await()
            .during(Duration.ofMillis(400))
            .until(() -> bob.customer(name).getReservation().getWaitersCount() == 1);
        hold.save(edited(hold));
      }

      try (Hold next = turn.join()) {
        assertThat(limit(next.customer())).isEqualTo(70);
      }
    }
  }

  @Test
  void aHoldClosedInsideAUnitOfWorkLastsUntilThatUnitHasCommitted() {
    alice.run(
        outer -> {
          try (Hold hold = alice.reserve(name, "review")) {
            hold.run(work -> raise(work, name, 1));
          }
        });

    assertThat(limit(bob.customer(name))).isEqualTo(51);
    assertThat(bob.customer(name).hasReservation()).isFalse();
  }

  @Test
  void aHoldIsReleasedThoughTheCallThatItServedWasCancelled() {
    Hold hold = alice.reserve(name, "review");
    Context.CancellableContext served = Context.current().withCancellation();
    served.close();

    served.run(hold::close);

    assertThat(bob.customer(name).hasReservation()).isFalse();
  }

  @Test
  void aSecondTabTakesOverOnlyWhenAskedAndOnlyAtTheVersionOfItsDraft() {
    bob.run(work -> raise(work, name, 1));
    try (Hold firstTab = alice.reserve(name, "review")) {
      assertThatThrownBy(alice.reserving(name)::reserve).isInstanceOf(ReservedException.class);
      assertThatThrownBy(alice.reserving(name).takeOver().atVersion(1)::reserve)
          .isInstanceOf(ConflictException.class);

      try (Hold secondTab = alice.reserving(name).takeOver().atVersion(2).reserve()) {
        assertThatThrownBy(() -> firstTab.save(edited(firstTab)))
            .isInstanceOf(ReservationLostException.class);
        assertThat(secondTab.save(edited(secondTab)).getVersion()).isEqualTo(3);
      }
    }
  }
}
