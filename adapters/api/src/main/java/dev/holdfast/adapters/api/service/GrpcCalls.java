package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import com.google.rpc.Code;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.Page;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Serves calls: checks the scope, sends the answer when it comes, and translates every failure. */
final class GrpcCalls {
  private final CommitObserver observer;

  GrpcCalls(CommitObserver observer) {
    this.observer = observer;
  }

  <R> void unary(
      Scope scope,
      Message request,
      StreamObserver<R> reply,
      Function<GrpcCall, CompletableFuture<R>> method) {
    start(
        scope,
        request,
        reply,
        exchange -> {
          var unused =
              method
                  .apply(exchange)
                  .whenComplete(
                      (answer, failure) -> {
                        if (failure == null) {
                          reply.onNext(answer);
                          reply.onCompleted();
                        } else {
                          reply.onError(translate(failure, exchange.isSafeToResend()).toGrpc());
                        }
                      });
        });
  }

  /** For a method that sends its own replies. */
  void start(Scope scope, Message request, StreamObserver<?> reply, Consumer<GrpcCall> method) {
    try {
      GrpcCall exchange = new GrpcCall(request);
      exchange.require(scope);
      method.accept(exchange);
    } catch (RuntimeException failure) {
      reply.onError(translate(failure, true).toGrpc());
    }
  }

  void report(DamagedRecordException damage) {
    observer.failed("call", damage);
  }

  ApiError translate(Throwable failure, boolean safeToResend) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return translate(failure.getCause(), safeToResend);
    }
    if (failure instanceof ApiError error) {
      return error;
    }
    if (failure instanceof OutageException outage) {
      return Errors.outage(outage.outage(), safeToResend);
    }
    if (failure instanceof CancellationException) {
      return ApiError.of(Code.CANCELLED, "CANCELLED", "The caller had gone, so nothing was done.");
    }
    if (failure instanceof Page.InvalidPlaceException) {
      return Errors.invalid("INVALID_FIELD", "page_token", Paging.NOT_A_TOKEN);
    }
    observer.failed("call", failure);
    if (failure instanceof DamagedRecordException damage) {
      return ApiError.of(
          Code.INTERNAL,
          "INTERNAL",
          "What is stored of " + damage.name() + " cannot be read. Run holdfast verify.");
    }
    return ApiError.of(
        Code.INTERNAL, "INTERNAL", "Holdfast failed to serve this call. Its log says where.");
  }
}
