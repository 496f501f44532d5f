package dev.holdfast.adapters.api.transport;

import static dev.holdfast.adapters.api.transport.EchoServer.whoCalls;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.NOT_SERVING;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.SERVING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.BatchWriteResponse;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.Write;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.MethodDescriptor;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.stub.ClientCalls;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class GrpcServerTest {
  private static final BatchWriteRequest SMALL = BatchWriteRequest.getDefaultInstance();
  private static final HealthCheckRequest HEALTH = HealthCheckRequest.getDefaultInstance();

  @AutoClose private final EchoServer echo = new EchoServer(EchoServer.KEY);
  private final Channel ann =
      echo.sending("authorization", EchoServer.bearer("ann", Duration.ofHours(1), Scope.WRITE));

  @BeforeEach
  void theTokenIsKnown() {
    whoCalls(ann);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v1alpha"})
  void reflectionNeedsNoToken(String version) {
    var method =
        ServerReflectionGrpc.getServerReflectionInfoMethod().toBuilder()
            .setFullMethodName(
                "grpc.reflection." + version + ".ServerReflection/ServerReflectionInfo")
            .build();
    var request =
        ServerReflectionRequest.newBuilder()
            .setFileContainingSymbol("holdfast.v1.CustomerService")
            .build();

    var answer =
        ClientCalls.blockingUnaryCall(echo.anonymous, method, CallOptions.DEFAULT, request);

    assertThat(answer.getFileDescriptorResponse().getFileDescriptorProtoList()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100_000})
  void aMalformedMessageIsAnInvalidArgument(int size) {
    MethodDescriptor<BytesValue, BatchWriteResponse> mistaken =
        RecordServiceGrpc.getBatchWriteMethod().toBuilder(
                ProtoUtils.marshaller(BytesValue.getDefaultInstance()),
                RecordServiceGrpc.getBatchWriteMethod().getResponseMarshaller())
            .build();
    BytesValue notAWrite = BytesValue.of(ByteString.copyFromUtf8("?".repeat(size)));

    assertThat(
            RefusalText.of(
                () -> ClientCalls.blockingUnaryCall(ann, mistaken, CallOptions.DEFAULT, notAWrite)))
        .startsWith("INVALID_ARGUMENT INVALID_FIELD The request is not a holdfast.v1.BatchWrite");
    assertThat(echo.held).isEmpty();
  }

  @Test
  void aMessageOver4MiBIsRefusedWithTheLimit() {
    var tooLarge = BatchWriteRequest.newBuilder().setComment("x".repeat(4 << 20)).build();

    assertThat(RefusalText.of(send(tooLarge)::get)).contains("RESOURCE_EXHAUSTED", "4194304");
    assertThat(
            RefusalText.of(
                () ->
                    RecordServiceGrpc.newBlockingStub(ann)
                        .withCompression("gzip")
                        .batchWrite(tooLarge)))
        .contains("larger than 4 MiB");
  }

  @Test
  void aMessageOfAMillionEmptyWritesIsRefusedUnparsed() {
    var swelling =
        BatchWriteRequest.newBuilder()
            .addAllWrites(Collections.nCopies(1_000_000, Write.getDefaultInstance()))
            .build();

    assertThat(RefusalText.of(send(swelling)::get))
        .contains("INVALID_FIELD", "more than 450000 fields");
  }

  @Test
  void drainingTurnsHealthOffAndAnswersWhatWasAccepted() throws Exception {
    Iterator<HealthCheckResponse> health = HealthGrpc.newBlockingStub(echo.anonymous).watch(HEALTH);
    assertThat(health.next().getStatus()).isEqualTo(SERVING);
    Future<BatchWriteResponse> accepted = send(SMALL);
    await().until(() -> echo.held.size() == 1);

    CompletableFuture<Void> drained = CompletableFuture.runAsync(() -> echo.server.drain(() -> {}));

    assertThat(health.next().getStatus()).isEqualTo(NOT_SERVING);
    await().during(Duration.ofMillis(1200)).until(() -> !drained.isDone());
    assertThat(RefusalText.of(() -> whoCalls(ann))).startsWith("UNAVAILABLE");
    echo.answerHeld();
    assertThat(accepted.get()).isNotNull();
    drained.get();
  }

  private Future<BatchWriteResponse> send(BatchWriteRequest request) {
    return RecordServiceGrpc.newFutureStub(ann).batchWrite(request);
  }
}
