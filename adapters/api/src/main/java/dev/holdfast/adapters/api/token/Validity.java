package dev.holdfast.adapters.api.token;

import static java.util.Objects.requireNonNull;

import dev.holdfast.adapters.api.service.ApiError;
import io.grpc.Context;
import java.util.concurrent.CompletableFuture;

/** How long the token of a call stays good. */
public final class Validity {
  static final Context.Key<Validity> KEY = Context.key("holdfast-validity");

  private final Token token;
  private final TokenWatch watch;

  Validity(Token token, TokenWatch watch) {
    this.token = token;
    this.watch = watch;
  }

  /** That of the call being served. */
  public static Validity current() {
    return requireNonNull(KEY.get(), "the call was not authenticated");
  }

  /** The token came with the call's headers, and its message may have come much later. */
  public void requireUnexpired() {
    if (token.hasExpired()) {
      throw TokenVerifier.expired();
    }
  }

  /** Completes when the token expires or loses its key. Cancel it when the call is over. */
  public CompletableFuture<ApiError> end() {
    return watch.endOf(token);
  }
}
