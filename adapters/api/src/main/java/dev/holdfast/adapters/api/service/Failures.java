package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.error.ErrorReason;
import dev.holdfast.adapters.api.message.RefusalErrors;
import dev.holdfast.application.access.InvalidRequestException;
import dev.holdfast.application.access.ScopeMissingException;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.query.NotFoundException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;

/** Turns whatever stopped a call into its error. */
record Failures(RefusalErrors refusals, CommitObserver observer) {
  ApiError translate(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return translate(failure.getCause());
    } else if (failure instanceof ApiError error) {
      return error;
    } else if (failure instanceof OutageException outage) {
      return ApiError.of(outage.outage());
    } else if (failure instanceof NotFoundException missing) {
      return refusals.existence(missing.name(), missing.detail());
    } else if (failure instanceof InvalidRequestException invalid) {
      return ErrorReason.INVALID_FIELD.badRequest(
          invalid.field(), String.valueOf(invalid.getMessage()));
    } else if (failure instanceof ScopeMissingException) {
      return ErrorReason.SCOPE_MISSING.error(String.valueOf(failure.getMessage()));
    } else if (failure instanceof CancellationException) {
      return ErrorReason.CANCELLED.error("The caller had gone, so nothing was done.");
    }
    observer.failed("call", failure);
    return ErrorReason.INTERNAL.error(
        failure instanceof DamagedRecordException damage
            ? "What is stored of " + damage.name() + " cannot be read. Run holdfast verify."
            : "Holdfast failed to serve this call. Its log says where.");
  }
}
