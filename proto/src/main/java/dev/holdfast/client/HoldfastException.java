package dev.holdfast.client;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.rpc.BadRequest;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import com.google.rpc.RetryInfo;
import com.google.rpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed call. Decide by the subtype or by {@link #reason()}; the text is for people. */
public class HoldfastException extends StatusRuntimeException {
  private static final long serialVersionUID = 1L;

  private final Status status;

  HoldfastException(Status status, @Nullable Throwable cause) {
    this(status, StatusProto.toStatusRuntimeException(status), cause);
  }

  private HoldfastException(Status status, StatusRuntimeException grpc, @Nullable Throwable cause) {
    super(grpc.getStatus().withCause(cause), grpc.getTrailers());
    this.status = status;
  }

  /** The error that a status stands for, such as the one in a refused {@code WriteResult}. */
  public static HoldfastException of(Status status) {
    return of(status, null);
  }

  /** The error that an exception from a stream or from a plain gRPC stub stands for. */
  public static HoldfastException of(Throwable failure) {
    if (failure instanceof HoldfastException typed) {
      return typed;
    }
    io.grpc.Status grpc = io.grpc.Status.fromThrowable(failure);
    return of(
        StatusProto.fromStatusAndTrailers(grpc, io.grpc.Status.trailersFromThrowable(failure)),
        grpc.getCause());
  }

  private static HoldfastException of(Status status, @Nullable Throwable cause) {
    return switch (reasonOf(status)) {
      case VERSION_CONFLICT -> new ConflictException(status);
      case RECORD_RESERVED -> new ReservedException(status);
      case RESERVATION_LOST -> new ReservationLostException(status);
      case RECORD_BUSY -> new BusyException(status);
      case RECORD_NOT_FOUND, RECORD_DELETED -> new NotFoundException(status);
      case CURSOR_EXPIRED -> new CursorExpiredException(status);
      case OUTCOME_UNKNOWN -> new UnknownOutcomeException(status, "", cause);
      default -> new HoldfastException(status, cause);
    };
  }

  /** A status in the service's own form, for what the client finds out by itself. */
  static Status status(Code code, Reason reason, String sentence, Message... details) {
    Status.Builder status = Status.newBuilder().setCode(code.getNumber()).setMessage(sentence);
    status.addDetails(
        Any.pack(ErrorInfo.newBuilder().setDomain("holdfast").setReason(reason.name()).build()));
    for (Message detail : details) {
      status.addDetails(Any.pack(detail));
    }
    return status.build();
  }

  public Reason reason() {
    return reasonOf(status);
  }

  public io.grpc.Status.Code code() {
    return getStatus().getCode();
  }

  /** What happened and what to do next, for people. It may quote users' text. */
  public String description() {
    return status.getMessage();
  }

  /** Every bad field of an invalid request. */
  public List<BadRequest.FieldViolation> violations() {
    return detail(BadRequest.class).map(BadRequest::getFieldViolationsList).orElse(List.of());
  }

  /** How long the service suggests waiting before another try. */
  public Optional<Duration> retryDelay() {
    return detail(RetryInfo.class).map(info -> Durations.fromProto(info.getRetryDelay()));
  }

  /** The detail of this type, such as a {@code CommitFailure}, if the error has one. */
  public <T extends Message> Optional<T> detail(Class<T> type) {
    return detailOf(status, type);
  }

  /** Whether the service judged the request and refused it, so that resending it is no use. */
  boolean isVerdict() {
    return switch (code()) {
      case ABORTED, FAILED_PRECONDITION, INVALID_ARGUMENT, NOT_FOUND, ALREADY_EXISTS -> true;
      default -> false;
    };
  }

  Status status() {
    return status;
  }

  private static Reason reasonOf(Status status) {
    return detailOf(status, ErrorInfo.class)
        .map(info -> Reason.named(info.getReason()))
        .orElse(Reason.OTHER);
  }

  private static <T extends Message> Optional<T> detailOf(Status status, Class<T> type) {
    for (Any detail : status.getDetailsList()) {
      if (detail.is(type)) {
        try {
          return Optional.of(detail.unpack(type));
        } catch (InvalidProtocolBufferException e) {
          throw new IllegalStateException("The service sent a malformed error detail.", e);
        }
      }
    }
    return Optional.empty();
  }
}
