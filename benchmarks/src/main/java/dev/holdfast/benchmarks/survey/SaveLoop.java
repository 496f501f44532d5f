package dev.holdfast.benchmarks.survey;

import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Callers that each save records of their own, one save after another. */
final class SaveLoop<R> {
  /** Sends a save that changes a record from this version. */
  interface Save<R> {
    void send(int record, long version, StreamObserver<R> reply);
  }

  private final long[] versions;
  private final Save<R> save;

  SaveLoop(int records, Save<R> save) {
    versions = new long[records];
    Arrays.fill(versions, 1);
    this.save = save;
  }

  /** Saves a second. Any refusal ends it with an exception. */
  double rate(int callers, Duration time) {
    AtomicLong saved = new AtomicLong();
    long start = System.nanoTime();
    long end = start + time.toNanos();
    CompletableFuture.allOf(
            IntStream.range(0, callers)
                .mapToObj(caller -> new Caller(caller, callers, end, saved).next())
                .toArray(CompletableFuture<?>[]::new))
        .join();
    return saved.get() * 1e9 / (System.nanoTime() - start);
  }

  private final class Caller implements StreamObserver<R> {
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private final int first;
    private final int step;
    private final long end;
    private final AtomicLong saved;
    private int record;

    Caller(int first, int step, long end, AtomicLong saved) {
      this.first = first;
      this.step = step;
      this.end = end;
      this.saved = saved;
      record = first;
    }

    CompletableFuture<Boolean> next() {
      if (System.nanoTime() - end < 0) {
        save.send(record, versions[record], this);
      } else {
        done.complete(true);
      }
      return done;
    }

    @Override
    public void onNext(R reply) {
      versions[record]++;
      saved.incrementAndGet();
      record = record + step < versions.length ? record + step : first;
    }

    @Override
    public void onError(Throwable failure) {
      done.completeExceptionally(failure);
    }

    @Override
    public void onCompleted() {
      var unused = next();
    }
  }
}
