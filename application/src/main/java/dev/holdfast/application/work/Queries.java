package dev.holdfast.application.work;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.holdfast.application.port.Call;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs blocking reads on a few threads. */
public final class Queries implements AutoCloseable {
  /** Each holds a connection and up to a page of records. */
  private static final int THREADS = 4;

  private static final int MAX_WAITING = 1_000;

  private final ExecutorService executor =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_WAITING),
          Threads.named("query"));
  private final CommitObserver observer;

  public Queries(CommitObserver observer) {
    this.observer = observer;
  }

  public <T> CompletableFuture<T> run(Call call, Supplier<T> query) {
    Request<Supplier<T>, T> request = new Request<>(query, call);
    try {
      executor.execute(() -> answer(request));
    } catch (RejectedExecutionException full) {
      return failedFuture(new OutageException(Outage.OVERLOADED));
    }
    return request.answer;
  }

  private <T> void answer(Request<Supplier<T>, T> request) {
    try {
      if (!request.dropIfGone()) {
        request.answer.complete(request.question.get());
      }
    } catch (RuntimeException | Error failure) {
      Threads.report(observer, "query", failure);
      request.answer.completeExceptionally(failure);
    }
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}
