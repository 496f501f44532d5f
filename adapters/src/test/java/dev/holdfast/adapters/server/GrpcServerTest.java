package dev.holdfast.adapters.server;

import static dev.holdfast.adapters.server.EchoServer.whoCalls;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.NOT_SERVING;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.SERVING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import dev.holdfast.adapters.auth.Scope;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.BatchWriteResponse;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.Write;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class GrpcServerTest {
  private static final String OVERLOADED = "UNAVAILABLE OVERLOADED";
  private static final BatchWriteRequest SMALL = BatchWriteRequest.getDefaultInstance();
  private static final BatchWriteRequest LARGE =
      BatchWriteRequest.newBuilder().setComment("x".repeat(3 << 20)).build();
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
            Refusal.of(
                () -> ClientCalls.blockingUnaryCall(ann, mistaken, CallOptions.DEFAULT, notAWrite)))
        .startsWith("INVALID_ARGUMENT INVALID_FIELD The request is not a holdfast.v1.BatchWrite");
    assertThat(echo.held).isEmpty();
  }

  @Test
  void aMessageOver4MiBIsRefusedWithTheLimit() {
    var tooLarge = BatchWriteRequest.newBuilder().setComment("x".repeat(4 << 20)).build();

    assertThat(Refusal.of(send(tooLarge)::get)).contains("RESOURCE_EXHAUSTED", "4194304");
    assertThat(
            Refusal.of(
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

    assertThat(Refusal.of(send(swelling)::get))
        .contains("INVALID_FIELD", "more than 450000 fields");
  }

  @Test
  void pastTheMostCallsTheNextIsOverloadedUntilThereIsRoomAgain() throws Exception {
    List<Future<BatchWriteResponse>> accepted =
        Stream.generate(() -> send(SMALL)).limit(4096).toList();
    await().until(() -> echo.held.size() == 4096);

    assertThat(Refusal.of(() -> whoCalls(ann))).startsWith(OVERLOADED);
    assertThat(HealthGrpc.newBlockingStub(echo.anonymous).check(HEALTH).getStatus())
        .isEqualTo(SERVING);

    echo.answerHeld();
    for (Future<BatchWriteResponse> call : accepted) {
      call.get();
    }
    assertThat(whoCalls(ann)).startsWith("ann");
  }

  @Test
  void largeRequestsAreBoundedAndLeaveRoomForSmallOnes() {
    List<Future<BatchWriteResponse>> accepted =
        Stream.generate(() -> send(LARGE)).limit(6).toList();
    await().until(() -> echo.held.size() == 6);

    assertThat(Refusal.of(send(LARGE)::get)).startsWith(OVERLOADED);
    assertThat(echo.held).hasSize(6);
    assertThat(whoCalls(ann)).startsWith("ann");

    accepted.forEach(call -> call.cancel(true));
    Future<BatchWriteResponse> next = send(LARGE);
    await().until(() -> echo.held.size() == 7);
    assertThat(next).isNotDone();
  }

  @Test
  void pagesThatNobodyReadsAreBounded() {
    var list = CustomerServiceGrpc.getListCustomersMethod();
    var request = ListCustomersRequest.getDefaultInstance();
    for (int i = 0; i < 6; i++) {
      startAndNeverRead(list, request);
    }
    await().until(() -> echo.pages.get() == 6);

    assertThat(
            Refusal.of(
                () -> ClientCalls.blockingUnaryCall(ann, list, CallOptions.DEFAULT, request)))
        .startsWith(OVERLOADED);
  }

  @Test
  void watchersDoNotCrowdOutOtherCalls() {
    for (int i = 0; i < 4200; i++) {
      startAndNeverRead(HistoryServiceGrpc.getWatchMethod(), WatchRequest.getDefaultInstance());
    }
    await().until(() -> echo.watchers.get() == 4200);

    assertThat(whoCalls(ann)).startsWith("ann");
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
    assertThat(Refusal.of(() -> whoCalls(ann))).startsWith("UNAVAILABLE");
    echo.answerHeld();
    assertThat(accepted.get()).isNotNull();
    drained.get();
  }

  private Future<BatchWriteResponse> send(BatchWriteRequest request) {
    return RecordServiceGrpc.newFutureStub(ann).batchWrite(request);
  }

  private <Q, A> void startAndNeverRead(MethodDescriptor<Q, A> method, Q request) {
    ClientCall<Q, A> call = ann.newCall(method, CallOptions.DEFAULT);
    call.start(new ClientCall.Listener<>() {}, new Metadata());
    call.sendMessage(request);
    call.halfClose();
  }
}
