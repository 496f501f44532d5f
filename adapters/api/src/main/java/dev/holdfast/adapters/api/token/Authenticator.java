package dev.holdfast.adapters.api.token;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.application.access.Identity;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.StatusRuntimeException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets a call through with its {@link Identity}, or refuses it. A remembered token costs one
 * look-up on the transport thread; any other is checked on a thread that may wait.
 */
public final class Authenticator implements ServerInterceptor, AutoCloseable {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  /** Room for a burst of calls with a new token, whose headers take at most 8 KiB each. */
  private static final int MOST_UNCHECKED = 4096;

  private final TokenVerifier tokens;
  private final TokenWatch watch;
  private final ExecutorService checkers =
      new ThreadPoolExecutor(
          2,
          2,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(MOST_UNCHECKED),
          new ThreadFactoryBuilder().setNameFormat("holdfast-tokens-%d").setDaemon(true).build());

  public Authenticator(TokenIssuer issuer) {
    tokens = issuer.verifier();
    watch = new TokenWatch(tokens);
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    String header = headers.get(AUTHORIZATION);
    if (header == null) {
      return refuse(call, TokenVerifier.invalid("The call has no authorization header."));
    }
    Token known = tokens.recall(header);
    if (known != null) {
      return start(() -> known, call, headers, next);
    }
    try {
      return new DeferredListener<>(
          call,
          CompletableFuture.supplyAsync(
              () -> start(() -> tokens.verify(header), call, headers, next),
              Context.current().fixedContextExecutor(checkers)));
    } catch (RejectedExecutionException e) {
      return refuse(call, ApiError.overloaded());
    }
  }

  private <Q, A> ServerCall.Listener<Q> start(
      Supplier<Token> verified,
      ServerCall<Q, A> call,
      Metadata headers,
      ServerCallHandler<Q, A> next) {
    Context context;
    try {
      Token token = verified.get();
      Identity identity = Delegation.apply(token.identity, headers);
      context = Context.current().withValue(CallToken.KEY, new CallToken(identity, token, watch));
    } catch (ApiError e) {
      return refuse(call, e);
    }
    return Contexts.interceptCall(context, call, headers, next);
  }

  private static <Q> ServerCall.Listener<Q> refuse(ServerCall<Q, ?> call, ApiError error) {
    StatusRuntimeException refusal = error.toGrpc();
    call.close(refusal.getStatus(), refusal.getTrailers());
    return new ServerCall.Listener<>() {};
  }

  @Override
  public void close() {
    checkers.shutdownNow();
    watch.close();
  }
}
