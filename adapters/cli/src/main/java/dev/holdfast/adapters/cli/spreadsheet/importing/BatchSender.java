package dev.holdfast.adapters.cli.spreadsheet.importing;

import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Sends rows in batches, a few at a time, and reports the rows in the order of the file. */
final class BatchSender implements AutoCloseable {
  /** The server has the next batch at hand while the client reads on. */
  private static final int IN_FLIGHT = 3;

  private static final int BATCH_ROWS = 1000;

  /** At three bytes each and with one more row of the greatest length, within a message's 4 MiB. */
  private static final int BATCH_CHARACTERS = 256 * 1024;

  private final Function<List<ParsedRow>, List<RowResult>> batchImport;
  private final ImportReport report;
  private final ExecutorService callers = Executors.newFixedThreadPool(IN_FLIGHT);
  private final Queue<CompletableFuture<List<RowResult>>> inFlight = new ArrayDeque<>();
  private final List<ParsedRow> waiting = new ArrayList<>();
  private long waitingCharacters;

  BatchSender(Function<List<ParsedRow>, List<RowResult>> batchImport, ImportReport report) {
    this.batchImport = batchImport;
    this.report = report;
  }

  void add(ParsedRow row) {
    waiting.add(row);
    waitingCharacters += row.length();
    if (waiting.size() == BATCH_ROWS || waitingCharacters >= BATCH_CHARACTERS) {
      send();
    }
  }

  private void send() {
    List<ParsedRow> batch = List.copyOf(waiting);
    waiting.clear();
    waitingCharacters = 0;
    if (inFlight.size() == IN_FLIGHT) {
      reportOldest();
    }
    inFlight.add(CompletableFuture.supplyAsync(() -> batchImport.apply(batch), callers));
  }

  void finish() {
    send();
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
