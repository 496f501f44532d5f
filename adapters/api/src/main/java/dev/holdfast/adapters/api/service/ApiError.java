package dev.holdfast.adapters.api.service;

import com.google.protobuf.Any;
import com.google.protobuf.Duration;
import com.google.protobuf.Message;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import com.google.rpc.RetryInfo;
import com.google.rpc.Status;
import dev.holdfast.adapters.api.token.Scope;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.util.stream.Stream;

/** An error as callers see it: a code, a reason, a sentence on what to do next, and details. */
public final class ApiError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * Clients drop trailers past 8 KiB, and count the status in base64 and its sentence once more,
   * percent-encoded. A batch's reply must also hold a thousand of them.
   */
  private static final int MAX_BYTES = 3_700;

  private static final int MAX_SENTENCE_BYTES = 700;

  private static final RetryInfo SOON =
      RetryInfo.newBuilder().setRetryDelay(Duration.newBuilder().setNanos(250_000_000)).build();

  private final Status status;

  ApiError(Status status) {
    super(status.getMessage(), null, false, false);
    this.status = status;
  }

  public static ApiError of(Code code, String reason, String sentence, Message... details) {
    Status.Builder status =
        Status.newBuilder()
            .setCode(code.getNumber())
            .setMessage(Clip.to(MAX_SENTENCE_BYTES, sentence));
    status.addDetails(
        Any.pack(ErrorInfo.newBuilder().setDomain("holdfast").setReason(reason).build()));
    for (Message detail : details) {
      status.addDetails(Any.pack(detail));
    }
    return new ApiError(status.build());
  }

  /** An error that passes, so that the same call is worth sending again. */
  public static ApiError unavailable(String reason, String sentence) {
    return of(Code.UNAVAILABLE, reason, sentence, SOON);
  }

  public static ApiError overloaded() {
    return unavailable(
        "OVERLOADED", "This instance can take no more work now. Nothing was done; try again.");
  }

  public static ApiError scopeMissing(Scope scope) {
    return of(
        Code.PERMISSION_DENIED,
        "SCOPE_MISSING",
        "The token lacks the scope " + scope.claim() + ". Call with one that has it.");
  }

  /** The first of several forms of one error that a client can receive. The last must be small. */
  static ApiError firstThatFits(Stream<ApiError> fullestFirst) {
    return fullestFirst
        .filter(error -> error.status.getSerializedSize() <= MAX_BYTES)
        .findFirst()
        .orElseThrow();
  }

  ApiError with(Message detail) {
    return new ApiError(status.toBuilder().addDetails(Any.pack(detail)).build());
  }

  public Status status() {
    return status;
  }

  public StatusRuntimeException toGrpc() {
    return StatusProto.toStatusRuntimeException(status);
  }
}
