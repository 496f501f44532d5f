package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.error.Clip;
import dev.holdfast.adapters.api.error.ErrorReason;
import dev.holdfast.adapters.api.message.RefusalErrors;
import dev.holdfast.application.access.InvalidRequestException;
import dev.holdfast.application.access.ScopeMissingException;
import dev.holdfast.application.kinds.DeclarationRefusedException;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.TooLargeException;
import dev.holdfast.application.query.NotFoundException;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;

/** Turns whatever stopped a call into its error. */
record Failures(RefusalErrors refusals, NewerKinds kinds, CommitObserver observer) {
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
    } else if (failure instanceof InvalidValueException undeclared) {
      // Its kind was withdrawn after the request was read.
      return ErrorReason.INVALID_FIELD.badRequest("name", undeclared.problem());
    } else if (failure instanceof TooLargeException) {
      return ErrorReason.INVALID_FIELD.badRequest(
          "request", "must name fewer records, as these are too large to load together");
    } else if (failure instanceof InvalidDeclarationException invalid) {
      return ErrorReason.INVALID_FIELD.badRequest(
          invalid.problems().stream()
              .limit(100)
              .map(p -> ErrorReason.violation(Clip.to(500, p.where()), Clip.to(1_000, p.cause())))
              .toList());
    } else if (failure instanceof DeclarationRefusedException refused) {
      return switch (refused.reason()) {
        case REQUEST_ID_REUSED ->
            ErrorReason.REQUEST_ID_REUSED.badRequest("request_id", "was used for other files");
        case RECORD_BUSY ->
            ErrorReason.RECORD_BUSY.error(
                "A record stayed locked, so its keys could not be built. Nothing was changed; try again.");
        default ->
            ErrorReason.VERSION_CONFLICT.error(
                "Somebody else has changed the declarations. Nothing was changed; get them, and apply yours again.");
      };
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
