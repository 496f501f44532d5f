package dev.holdfast.benchmarks.load;

import java.util.concurrent.CompletableFuture;

/** What one caller does once. It starts and completes on the generator's thread. */
public interface Operation {
  CompletableFuture<?> start(int caller);
}
