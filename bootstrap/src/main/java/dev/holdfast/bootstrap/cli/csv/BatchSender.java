package dev.holdfast.bootstrap.cli.csv;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.rpc.Code;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Keeps a few batches in flight, and reports their rows in the order in which they were sent. */
final class BatchSender implements AutoCloseable {
  /** The server has the next batch at hand while the client reads on. */
  private static final int IN_FLIGHT = 3;

  private static final int RESENDS = 3;

  private record Sent(Batch batch, CompletableFuture<List<WriteResult>> results) {}

  private final Function<List<Write>, List<WriteResult>> service;
  private final Duration firstPause;
  private final Report report;
  private final ExecutorService callers = Executors.newFixedThreadPool(IN_FLIGHT);
  private final Queue<Sent> inFlight = new ArrayDeque<>();

  BatchSender(
      Function<List<Write>, List<WriteResult>> service, Duration firstPause, Report report) {
    this.service = service;
    this.firstPause = firstPause;
    this.report = report;
  }

  void send(Batch batch) {
    if (inFlight.size() == IN_FLIGHT) {
      reportOldest();
    }
    inFlight.add(
        new Sent(batch, CompletableFuture.supplyAsync(() -> write(batch.writes()), callers)));
  }

  void finish() {
    while (!inFlight.isEmpty()) {
      reportOldest();
    }
  }

  private void reportOldest() {
    Sent oldest = inFlight.remove();
    try {
      oldest.batch.report(oldest.results.join(), report);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  /** The client resends a call that fails as a whole. Single rows are resent here. */
  private List<WriteResult> write(List<Write> writes) {
    List<WriteResult> results =
        new ArrayList<>(writes.isEmpty() ? List.of() : service.apply(writes));
    for (int resend = 0; resend < RESENDS; resend++) {
      List<Integer> open =
          IntStream.range(0, results.size())
              .filter(i -> results.get(i).getStatus().getCode() == Code.UNAVAILABLE_VALUE)
              .boxed()
              .toList();
      if (open.isEmpty()) {
        break;
      }
      Uninterruptibles.sleepUninterruptibly(firstPause.toMillis() << resend, TimeUnit.MILLISECONDS);
      List<WriteResult> again = service.apply(open.stream().map(writes::get).toList());
      for (int i = 0; i < open.size(); i++) {
        results.set(open.get(i), again.get(i));
      }
    }
    return results;
  }

  @Override
  public void close() {
    callers.shutdownNow();
  }
}
