package dev.holdfast.application.pessimistic;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.holdfast.application.access.Call;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.feed.Subscription;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A call that queues for a record. Its place is on the record's row. It holds no thread and no
 * connection: it asks again when the feed says that its turn has come, and on a timer.
 */
final class QueuedReserveCall {
  /** Keeps the place alive, and notices when a waiter ahead has left. */
  private static final Duration ASK_EVERY = Duration.ofMillis(500);

  private final Committer committer;
  private final FeedDispatcher dispatcher;
  private final ScheduledExecutorService timer;
  private final Origin origin;
  private final RecordName name;
  private final Reserving.Reserve intent;
  private final Call call;
  private final CompletableFuture<Outcome> answer = new CompletableFuture<>();

  /** One ask is under way at a time. */
  private enum State {
    /** Not started. */
    NEW,
    /** In the queue, until the feed or the timer wakes it. */
    WAITING,
    ASKING,
    /** Woken during an ask, whose answer may therefore be out of date. */
    ASKING_AND_WOKEN,
    /** Granted, refused or failed. */
    FINISHED
  }

  private State state = State.NEW;
  private long deadline;
  private boolean givenBack;
  private @Nullable RuntimeException interruption;
  private @Nullable Subscription subscription;
  private @Nullable Future<?> alarm;

  QueuedReserveCall(
      Committer committer,
      FeedDispatcher dispatcher,
      ScheduledExecutorService timer,
      Origin origin,
      RecordName name,
      Reserving.Reserve intent,
      Call call) {
    this.committer = committer;
    this.dispatcher = dispatcher;
    this.timer = timer;
    this.origin = origin;
    this.name = name;
    this.intent = intent;
    this.call = call;
  }

  synchronized CompletableFuture<Outcome> start(Duration patience) {
    deadline = System.nanoTime() + patience.toNanos();
    call.whenGone(this::wake);
    call.whenTokenEnds(this::interrupt);
    ask();
    return answer;
  }

  /**
   * Leaves the queue and fails with the reason. If an ask is under way and is granted, the caller
   * gets that grant instead: it is still there to hold it.
   */
  synchronized void interrupt(RuntimeException reason) {
    interruption = reason;
    wake();
  }

  /** Nobody will look at the answer, so a grant is given back too. */
  void abandon() {
    interrupt(new CancellationException());
    var unused = answer.thenCompose(this::giveBack);
  }

  private synchronized void wake() {
    switch (state) {
      case WAITING -> {
        requireNonNull(alarm).cancel(false);
        ask();
      }
      case ASKING -> state = State.ASKING_AND_WOKEN;
      case NEW, ASKING_AND_WOKEN, FINISHED -> {}
    }
  }

  private void ask() {
    state = State.ASKING;
    boolean stay = deadline - System.nanoTime() > 0;
    CompletableFuture<Outcome> asked =
        interruption != null
            ? failedFuture(interruption)
            : committer.submit(
                new UnitOfWork(origin, new Write(name, intent.queueing(stay))), call);
    var unused = asked.whenComplete((outcome, failure) -> answered(stay, outcome, failure));
  }

  private synchronized void answered(
      boolean stay, @Nullable Outcome outcome, @Nullable Throwable failure) {
    Refusal refusal = outcome instanceof Outcome.Refused refused ? refused.first() : null;
    if (!stay || !(refusal == null ? keepsWaiting(failure) : keepsWaiting(refusal))) {
      finish(outcome, failure);
      return;
    }
    if (subscription == null) {
      subscription = dispatcher.listen(name, left -> left.passesTo(intent.ticket()), this::wake);
    }
    if (state == State.ASKING_AND_WOKEN) {
      ask();
    } else {
      state = State.WAITING;
      alarm = timer.schedule(this::wake, nanosToNextAsk(refusal), TimeUnit.NANOSECONDS);
    }
  }

  private void finish(@Nullable Outcome outcome, @Nullable Throwable failure) {
    state = State.FINISHED;
    if (subscription != null) {
      subscription.close();
    }
    // If tidying up fails, the place lapses by itself.
    var unused =
        tidyUp(outcome)
            .whenComplete(
                (tidied, untidy) -> {
                  if (outcome != null) {
                    answer.complete(outcome);
                  } else {
                    answer.completeExceptionally(failure);
                  }
                });
  }

  private boolean keepsWaiting(Refusal refusal) {
    return refusal.reason() == RefusalReason.RECORD_BUSY
        || (refusal.reason() == RefusalReason.RECORD_RESERVED
            && requireNonNull(refusal.current()).reservationView().queues(intent.ticket()));
  }

  /** Once it is in the queue, an overloaded instance or an absent database only delays its ask. */
  private boolean keepsWaiting(@Nullable Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return subscription != null
        && !Objects.equals(cause, interruption)
        && !call.isGone()
        && cause instanceof OutageException e
        && e.outage().mayPassHere();
  }

  private long nanosToNextAsk(@Nullable Refusal refusal) {
    long nanos = Math.min(ASK_EVERY.toNanos(), deadline - System.nanoTime());
    if (refusal == null) {
      return nanos;
    }
    Evidence evidence = refusal.evidence();
    Reservation held = evidence.reservationBefore().inForceAt(evidence.time()).reservation();
    return held == null
        ? nanos
        : Math.min(nanos, Duration.between(evidence.time(), held.expireTime()).toNanos());
  }

  /** Gives up the place, or a grant that came just as the caller hung up. */
  private CompletableFuture<?> tidyUp(@Nullable Outcome outcome) {
    if (!isGrant(outcome)) {
      return submit(new Reserving.LeaveQueue(intent.ticket()));
    }
    return call.isGone() ? giveBack(outcome) : completedFuture(null);
  }

  /**
   * A grant with a request id stays: a retry may have collected it from another instance, and
   * believes that it holds.
   */
  private synchronized CompletableFuture<?> giveBack(@Nullable Outcome outcome) {
    if (!isGrant(outcome) || origin.requestId() != null || givenBack) {
      return completedFuture(null);
    }
    givenBack = true;
    return submit(new Reserving.Release(intent.newToken()));
  }

  private static boolean isGrant(@Nullable Outcome outcome) {
    return outcome instanceof Outcome.Accepted accepted
        && accepted.first().verdict() == Verdict.RESERVED;
  }

  private CompletableFuture<Outcome> submit(Reserving parting) {
    return committer.submit(
        new UnitOfWork(origin.withRequestId(""), new Write(name, parting)), Call.BACKGROUND);
  }
}
