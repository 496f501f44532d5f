package dev.holdfast.adapters.postgres.lineage;

import dev.holdfast.application.concurrent.Threads;
import dev.holdfast.application.port.CommitObserver;

/** Checks the lineage every second, so that an idle instance too can witness a failover. */
public final class LineageJob implements AutoCloseable {
  private final Thread thread;

  public LineageJob(Lineage lineage, CommitObserver observer) {
    thread =
        Threads.repeat(
            "restore-check",
            observer,
            () -> {
              lineage.check();
              Thread.sleep(1_000);
            });
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
