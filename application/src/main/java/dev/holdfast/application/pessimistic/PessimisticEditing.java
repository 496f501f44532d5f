package dev.holdfast.application.pessimistic;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.concurrent.FairShare;
import dev.holdfast.application.concurrent.Threads;
import dev.holdfast.application.feed.FeedDispatcher;
import dev.holdfast.application.optimistic.ConflictExplainer;
import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.Ttl;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;

/** Pessimistic editing: an operator reserves a record, and keeps everybody else from saving it. */
public final class PessimisticEditing implements AutoCloseable {
  public static final Duration MAX_WAIT = Duration.ofMinutes(10);

  /** Each waiting call asks again twice a second. */
  private static final int MAX_WAITING_CALLS = 1_000;

  private final Committer committer;
  private final ConflictExplainer explainer;
  private final FeedDispatcher dispatcher;
  private final FairShare places = new FairShare(MAX_WAITING_CALLS);
  private final Set<QueuedReserveCall> waits = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("queue"));
  private volatile boolean closed;

  /**
   * The terms on which an operator wants a record.
   *
   * @param seen the version that a resumed draft is based on, or none
   * @param patience how long to queue
   */
  public record Terms(Ttl ttl, String purpose, Version seen, boolean takeOver, Duration patience) {}

  public PessimisticEditing(
      Committer committer, ConflictExplainer explainer, FeedDispatcher dispatcher) {
    this.committer = committer;
    this.explainer = explainer;
    this.dispatcher = dispatcher;
  }

  public CompletableFuture<Outcome> reserve(
      Origin origin, RecordName name, Terms terms, Call call) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    Reserving.Reserve intent =
        new Reserving.Reserve(
            terms.ttl(),
            terms.purpose(),
            terms.seen(),
            terms.takeOver(),
            new ReservationToken(UUID.randomUUID().toString()),
            new UUID(random.nextLong(), random.nextLong()),
            false);
    if (terms.patience().isZero()) {
      return explainer.explain(submit(origin, new Write(name, intent), call), call);
    }
    return queue(
        new QueuedReserveCall(committer, dispatcher, timer, origin, name, intent, call),
        terms,
        call);
  }

  public CompletableFuture<Outcome> renew(
      Origin origin, RecordName name, ReservationToken token, Ttl ttl, Call call) {
    return submit(origin, new Write(name, new Reserving.Renew(token, ttl)), call);
  }

  public CompletableFuture<Outcome> release(
      Origin origin, RecordName name, ReservationToken token, Call call) {
    return submit(origin, new Write(name, new Reserving.Release(token)), call);
  }

  public CompletableFuture<Outcome> breakOff(
      Origin origin, RecordName name, Reserving.Break intent, String comment, Call call) {
    return submit(origin, new Write(name, intent, comment), call);
  }

  private CompletableFuture<Outcome> submit(Origin origin, Write write, Call call) {
    return committer.submit(new UnitOfWork(origin, write), call);
  }

  private CompletableFuture<Outcome> queue(QueuedReserveCall wait, Terms terms, Call call) {
    FairShare.Portion place = places.portionFor(call.caller());
    if (!place.tryTake(1)) {
      return failedFuture(new OutageException(Outage.OVERLOADED));
    }
    waits.add(wait);
    if (closed) {
      sendAway(wait);
    }
    CompletableFuture<Outcome> answer =
        explainer.explain(
            wait.start(terms.patience())
                .whenComplete(
                    (outcome, failure) -> {
                      waits.remove(wait);
                      place.giveBack();
                    }),
            call);
    var unused =
        answer.whenComplete(
            (outcome, failure) -> {
              if (answer.isCancelled()) {
                wait.abandon();
              }
            });
    return answer;
  }

  private static void sendAway(QueuedReserveCall wait) {
    wait.interrupt(new OutageException(Outage.SHUTTING_DOWN));
  }

  /** Sends the waiting calls to other instances. */
  @Override
  public void close() {
    closed = true;
    waits.forEach(PessimisticEditing::sendAway);
    timer.shutdownNow();
  }
}
