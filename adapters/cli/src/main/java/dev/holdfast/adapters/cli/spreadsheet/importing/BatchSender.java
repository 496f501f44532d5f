package dev.holdfast.adapters.cli.spreadsheet.importing;

import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Keeps a few batches in flight, and reports their rows in the order in which they were sent. */
final class BatchSender implements AutoCloseable {
  /** The server has the next batch at hand while the client reads on. */
  private static final int IN_FLIGHT = 3;

  private final Function<List<ParsedRow>, List<RowResult>> batchImport;
  private final ImportReport report;
  private final ExecutorService callers = Executors.newFixedThreadPool(IN_FLIGHT);
  private final Queue<CompletableFuture<List<RowResult>>> inFlight = new ArrayDeque<>();

  BatchSender(Function<List<ParsedRow>, List<RowResult>> batchImport, ImportReport report) {
    this.batchImport = batchImport;
    this.report = report;
  }

  void send(List<ParsedRow> batch) {
    if (inFlight.size() == IN_FLIGHT) {
      reportOldest();
    }
    inFlight.add(CompletableFuture.supplyAsync(() -> batchImport.apply(batch), callers));
  }

  void finish() {
    while (!inFlight.isEmpty()) {
      reportOldest();
    }
  }

  private void reportOldest() {
    try {
      inFlight.remove().join().forEach(report::add);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  @Override
  public void close() {
    callers.shutdownNow();
  }
}
