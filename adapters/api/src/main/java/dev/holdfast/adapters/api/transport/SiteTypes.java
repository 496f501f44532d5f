package dev.holdfast.adapters.api.transport;

import com.google.protobuf.Descriptors.Descriptor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The messages of the catalog's kinds, which may travel as {@code Any} and change at any time. */
public final class SiteTypes {
  private static final Executor AFTER_A_PAUSE =
      CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

  private final Supplier<List<Descriptor>> known;
  private final Supplier<CompletableFuture<?>> lookForNewer;
  private CompletableFuture<?> lastLook = CompletableFuture.completedFuture(true);
  private @Nullable CompletableFuture<Boolean> nextLook;

  public SiteTypes(Supplier<List<Descriptor>> known, Supplier<CompletableFuture<?>> lookForNewer) {
    this.known = known;
    this.lookForNewer = lookForNewer;
  }

  List<Descriptor> known() {
    return known.get();
  }

  /**
   * Completes once what was declared before this call is known, or after 2 s if the database does
   * not answer. Anybody may ask, so all who wait share one query, and queries are 50 ms apart.
   * Nobody joins a query that has begun, as it may have missed their declaration.
   */
  synchronized CompletableFuture<?> refresh() {
    CompletableFuture<Boolean> look = nextLook;
    if (look == null) {
      CompletableFuture<Boolean> fresh = new CompletableFuture<>();
      look = fresh.completeOnTimeout(false, 2, TimeUnit.SECONDS);
      nextLook = look;
      lastLook =
          lastLook
              .thenCompose(ended -> begin())
              .handle((catalog, failure) -> fresh.complete(true))
              .thenRunAsync(() -> {}, AFTER_A_PAUSE);
    }
    return look;
  }

  private synchronized CompletableFuture<?> begin() {
    nextLook = null;
    return lookForNewer.get();
  }
}
