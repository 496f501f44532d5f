package dev.holdfast.application.reserving;

import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.application.work.Threads;
import dev.holdfast.domain.commit.Actor;
import dev.holdfast.domain.commit.Origin;
import dev.holdfast.domain.commit.Outcome;
import dev.holdfast.domain.commit.Reserving;
import dev.holdfast.domain.commit.UnitOfWork;
import dev.holdfast.domain.commit.Write;
import dev.holdfast.domain.record.Operator;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * Writes lapsed reservations into the journal, for history and watchers. Expiry never waits for it.
 */
public final class LapseRecorder implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(1);
  private static final int BATCH = 250;
  private static final Origin ORIGIN =
      new Origin(Actor.self(new Operator("holdfast")), "expiry-job", null);

  private final ReadPort store;
  private final Committer committer;

  private final Thread thread;

  public LapseRecorder(ReadPort store, Committer committer, CommitObserver observer) {
    this.store = store;
    this.committer = committer;

    thread = Threads.repeat(ORIGIN.entry(), observer, this::sweep);
  }

  private void sweep() throws InterruptedException, ExecutionException {
    Thread.sleep(INTERVAL.toMillis());
    List<UnitOfWork> lapses;
    do {
      lapses =
          store.lapsed(BATCH).stream()
              .map(name -> new UnitOfWork(ORIGIN, new Write(name, new Reserving.Expire())))
              .toList();
      for (CompletableFuture<Outcome> recorded : committer.submitAll(lapses, Call.BACKGROUND)) {
        recorded.get();
      }
    } while (lapses.size() == BATCH);
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
