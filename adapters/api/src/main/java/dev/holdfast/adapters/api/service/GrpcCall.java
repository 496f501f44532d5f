package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.token.CallToken;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.access.Identity;
import io.grpc.Context;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One call being served. It keeps nothing of the request, which may be large while the call lasts.
 */
final class GrpcCall implements Call {
  private final Context context = Context.current();
  private final CallToken token = CallToken.current();
  private final String method;

  GrpcCall(String method) {
    this.method = method;
    token.requireUnexpired();
  }

  @Override
  public Identity identity() {
    return token.identity();
  }

  @Override
  public String entry() {
    return method;
  }

  @Override
  public void whenTokenEnds(Consumer<RuntimeException> action) {
    CompletableFuture<ApiError> end = token.end();
    whenGone(() -> end.cancel(false));
    var unused = end.thenAccept(action);
  }

  @Override
  public boolean isGone() {
    return context.isCancelled();
  }

  @Override
  public void whenGone(Runnable action) {
    context.addListener(cancelled -> action.run(), Runnable::run);
  }
}
