package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.kinds.KindAdministration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A request may name a kind or a field that was just declared through another instance. So one that
 * seems invalid is read once more, if the database has a newer catalog than it was read with.
 */
record NewerKinds(MessageCatalog catalog, KindAdministration kinds) {

  /** The request must throw before it starts any work, if it is invalid. */
  <R> CompletableFuture<R> retrying(Call call, Supplier<CompletableFuture<R>> request) {
    long known = catalog.kinds().generation();
    try {
      return request.get();
    } catch (ApiError refusal) {
      if (!refusal.isInvalidArgument()) {
        throw refusal;
      }
      return since(known, call)
          .thenCompose(newer -> newer ? request.get() : CompletableFuture.failedFuture(refusal));
    }
  }

  /** If the database cannot say, the request's own fault is the better answer. */
  CompletableFuture<Boolean> since(long known, Call call) {
    return kinds
        .refresh(call)
        .handle((latest, failure) -> failure == null && latest.generation() != known);
  }
}
