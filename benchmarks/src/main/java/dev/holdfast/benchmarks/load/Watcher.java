package dev.holdfast.benchmarks.load;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.holdfast.v1.Event;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Watches one customer in Holdfast, and notes when each version arrives. */
public final class Watcher implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 30;

  private final ClientCall<WatchRequest, WatchResponse> call;
  private final CompletableFuture<Boolean> open = new CompletableFuture<>();
  private final Map<Long, CompletableFuture<Long>> arrivals = new ConcurrentHashMap<>();
  private final int customer;
  private final Ledger ledger;

  /** Returns once the watch has begun. */
  public Watcher(Connection holdfast, int customer, Ledger ledger) {
    this.customer = customer;
    this.ledger = ledger;
    arrival(ledger.version(customer)).complete(System.nanoTime());
    call = holdfast.channel().newCall(HistoryServiceGrpc.getWatchMethod(), CallOptions.DEFAULT);
    ClientCalls.asyncServerStreamingCall(
        call,
        WatchRequest.newBuilder().addNames(Customers.name(customer)).build(),
        new StreamObserver<>() {
          @Override
          public void onNext(WatchResponse response) {
            open.complete(true);
            for (Event event : response.getEventsList()) {
              arrival(event.getDecision().getNewVersion()).complete(System.nanoTime());
            }
          }

          @Override
          public void onError(Throwable failure) {
            open.completeExceptionally(failure);
          }

          @Override
          public void onCompleted() {}
        });
    open.orTimeout(PATIENCE_SECONDS, SECONDS).join();
  }

  /** The {@link System#nanoTime} at which the latest save arrived. Fails if it never does. */
  public long awaitLastSave() {
    return arrival(ledger.version(customer)).orTimeout(PATIENCE_SECONDS, SECONDS).join();
  }

  @Override
  public void close() {
    call.cancel("The measurement is over.", null);
  }

  private CompletableFuture<Long> arrival(long version) {
    return arrivals.computeIfAbsent(version, v -> new CompletableFuture<>());
  }
}
