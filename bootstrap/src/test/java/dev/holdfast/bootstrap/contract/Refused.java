package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.INVALID_FIELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.rpc.BadRequest;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import com.google.rpc.Status;
import dev.holdfast.v1.Conflict;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** An error as it came over the wire. Making one checks what holds for every error. */
record Refused(Status status) {
  Refused {
    assertThat(status.getSerializedSize()).isLessThan(4096);
    assertThat(status.getMessage()).as("a sentence").endsWith(".");
    assertThat(status.getDetailsList())
        .as(status.getMessage())
        .filteredOn(any -> any.is(ErrorInfo.class))
        .hasSize(1);
  }

  /** Makes a call that must fail. */
  static Refused failure(ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).as("the call's error").isInstanceOf(StatusRuntimeException.class);
    return new Refused(StatusProto.fromThrowable(thrown));
  }

  /** Makes a call that must fail for this reason, with the code and details that go with it. */
  static Refused refused(ExpectedError reason, ThrowingCallable call) {
    return failure(call).because(reason);
  }

  /** Makes a call that must be invalid in just these fields. */
  static Refused invalid(ThrowingCallable call, String... fields) {
    Refused refused = refused(INVALID_FIELD, call);
    assertThat(refused.detail(BadRequest.class).getFieldViolationsList())
        .extracting(BadRequest.FieldViolation::getField)
        .containsOnly(fields);
    return refused;
  }

  /** Whether a call that may lose a race won it. */
  static boolean wins(Runnable call, ExpectedError ifNot) {
    try {
      call.run();
      return true;
    } catch (StatusRuntimeException e) {
      new Refused(StatusProto.fromThrowable(e)).because(ifNot);
      return false;
    }
  }

  Refused because(ExpectedError reason) {
    assertThat(reason()).as(sentence()).isEqualTo(reason.name());
    assertThat(detail(ErrorInfo.class).getDomain()).isEqualTo("holdfast");
    assertThat(Code.forNumber(status.getCode())).isEqualTo(reason.code);
    reason.details.forEach(type -> assertThat(detail(type)).isNotNull());
    return this;
  }

  String reason() {
    return detail(ErrorInfo.class).getReason();
  }

  String sentence() {
    return status.getMessage();
  }

  Conflict conflict() {
    return detail(Conflict.class);
  }

  <T extends Message> T detail(Class<T> type) {
    List<Any> found = status.getDetailsList().stream().filter(any -> any.is(type)).toList();
    assertThat(found).as(type.getSimpleName()).hasSize(1);
    try {
      return found.get(0).unpack(type);
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError(e);
    }
  }
}
