package dev.holdfast.adapters.api.token;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.application.concurrent.Threads;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Tells streams and waits when a new call with their token would be refused. */
final class TokenWatch implements AutoCloseable {
  private record Watched(Token token, CompletableFuture<ApiError> end) {}

  private final TokenVerifier verifier;
  private final Set<Watched> watched = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService checker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("token-watch"));

  TokenWatch(TokenVerifier verifier) {
    this.verifier = verifier;
    var unused = checker.scheduleWithFixedDelay(() -> watched.forEach(this::check), 1, 1, SECONDS);
  }

  /** Completes with the refusal. Cancelling it stops the watching. */
  CompletableFuture<ApiError> endOf(Token token) {
    CompletableFuture<ApiError> end = new CompletableFuture<>();
    Watched call = new Watched(token, end);
    watched.add(call);
    var unused = end.whenComplete((refusal, cancelled) -> watched.remove(call));
    // Expiry has its own timer, because the checker may be waiting for the identity provider.
    return end.completeOnTimeout(TokenVerifier.expired(), token.millisLeft(), MILLISECONDS);
  }

  private void check(Watched call) {
    try {
      verifier.verify(call.token().header);
    } catch (ApiError refusal) {
      call.end().complete(refusal);
    }
  }

  @Override
  public void close() {
    checker.shutdownNow();
  }
}
