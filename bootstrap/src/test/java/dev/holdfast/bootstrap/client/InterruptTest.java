package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.newCustomer;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static dev.holdfast.bootstrap.client.Samples.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.holdfast.client.Hold;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.UnknownOutcomeException;
import dev.holdfast.v1.CommitResponse;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.UpdateCustomerRequest;
import dev.holdfast.v1.Verdict;
import io.grpc.Context;
import io.grpc.Status;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A caller that is told to stop leaves no reservation behind, and is told the truth. */
class InterruptTest extends ClientStories {
  private final String name = newCustomer(bob, 50);
  private final AtomicBoolean first = new AtomicBoolean(true);

  @AfterEach
  void forgetTheInterrupt() {
    Thread.interrupted();
  }

  private static void assertCancelled(Throwable thrown) {
    assertThat(thrown).isExactlyInstanceOf(HoldfastException.class);
    assertThat(((HoldfastException) thrown).code()).isEqualTo(Status.Code.CANCELLED);
  }

  /** Does this to the caller when the first grant is on its way, and loses that grant. */
  private void asTheGrantArrives(Runnable stop) {
    network.losesReply =
        reply -> {
          boolean now = reply instanceof ReserveResponse && first.getAndSet(false);
          if (now) {
            stop.run();
          }
          return now;
        };
  }

  @Test
  void anInterruptedThreadReleasesItsHoldAndStaysInterrupted() {
    Hold hold = alice.reserve(name, "review");
    Thread.currentThread().interrupt();

    hold.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(bob.customer(name).hasReservation()).isFalse();
  }

  @Test
  void anInterruptDuringTheReleaseDoesNotStopIt() {
    Hold hold = alice.reserve(name, "review");
    network.losesRequest =
        method -> {
          if (first.get()) {
            Thread.currentThread().interrupt();
          }
          return first.getAndSet(false);
        };

    hold.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(bob.customer(name).hasReservation()).isFalse();
  }

  @Test
  void anInterruptedThreadSendsNothing() {
    Thread.currentThread().interrupt();

    assertCancelled(catchThrowable(() -> alice.reserve(name, "review")));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(verdicts(bob, name)).containsExactly(Verdict.VERDICT_SAVED);
  }

  @Test
  void aGrantThatAnInterruptCutOffIsReleased() {
    asTheGrantArrives(Thread.currentThread()::interrupt);

    assertCancelled(catchThrowable(() -> alice.reserve(name, "review")));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(verdicts(bob, name)).first().isEqualTo(Verdict.VERDICT_RELEASED);
  }

  @Test
  void aGrantThatTheServedCallsCancellationCutOffIsReleased() {
    Context.CancellableContext served = Context.current().withCancellation();
    asTheGrantArrives(served::close);

    assertCancelled(catchThrowable(() -> served.run(alice.reserving(name)::reserve)));

    assertThat(verdicts(bob, name)).first().isEqualTo(Verdict.VERDICT_RELEASED);
  }

  @Test
  void aGrantThatCannotBeReleasedIsReportedAsInDoubt() {
    asTheGrantArrives(
        () -> {
          network.losesRequest = method -> true;
          Thread.currentThread().interrupt();
        });

    assertThat(catchThrowable(alice.reserving(name)::reserve))
        .isInstanceOf(UnknownOutcomeException.class);
  }

  @Test
  void anInterruptedWaitLeavesTheQueue() {
    try (Hold unused = bob.reserve(name, "review")) {
      CompletableFuture<Throwable> thrown = new CompletableFuture<>();
      Runnable wait = alice.reserving(name).waitUpTo(Duration.ofMinutes(5))::reserve;
      Thread waiter = new Thread(() -> thrown.complete(catchThrowable(wait::run)));
      waiter.start();
      await().until(() -> bob.customer(name).getReservation().getWaitersCount() == 1);

      waiter.interrupt();

      assertCancelled(thrown.join());
      await().until(() -> bob.customer(name).getReservation().getWaitersCount() == 0);
    }
    assertThat(bob.customer(name).hasReservation()).isFalse();
  }

  @Test
  void anInterruptAtAnyMomentLeavesNoGrant() {
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      Duration wait = Duration.ofSeconds(i % 2 * 30L);
      CompletableFuture<Throwable> thrown = new CompletableFuture<>();
      Runnable edit = () -> alice.reserving(name).waitUpTo(wait).reserve().close();
      Thread editor = new Thread(() -> thrown.complete(catchThrowable(edit::run)));

      editor.start();
      LockSupport.parkNanos(random.nextInt(5_000_000));
      editor.interrupt();
      Uninterruptibles.joinUninterruptibly(editor);

      if (thrown.join() != null) {
        assertCancelled(thrown.join());
      }
      assertThat(bob.customer(name).getReservation().getHolder()).isEmpty();
    }
  }

  @Test
  void aSaveThatIsAnsweredAsTheInterruptComesIsNeverReportedAsFailed() {
    Customer edited = bob.customer(name).toBuilder().setDisplayName("Ada King").build();
    network.losesReply =
        reply -> {
          if (reply instanceof CommitResponse || reply instanceof Customer) {
            Thread.currentThread().interrupt();
          }
          return false;
        };
    UpdateCustomerRequest request = UpdateCustomerRequest.newBuilder().setCustomer(edited).build();

    Throwable ofStub = catchThrowable(() -> alice.customers().updateCustomer(request));
    assertThat(Thread.interrupted()).isTrue();
    Throwable ofUnit = catchThrowable(() -> alice.run(work -> raise(work, name, 1)));
    assertThat(Thread.interrupted()).isTrue();

    assertThat(bob.customer(name).getVersion()).isEqualTo(3);
    assertThat(new Throwable[] {ofStub, ofUnit})
        .allMatch(thrown -> thrown == null || thrown instanceof UnknownOutcomeException);
  }
}
