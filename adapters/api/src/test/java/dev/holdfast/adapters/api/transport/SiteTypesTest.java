package dev.holdfast.adapters.api.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.holdfast.adapters.api.message.TestFile;
import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.ApplyKindsRequest;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.RecordServiceGrpc;
import io.grpc.CallOptions;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The transport and the types that a site declares. */
@Timeout(60)
class SiteTypesTest {
  private static final Descriptor THING =
      new TestFile()
          .list("bool", "flags")
          .optional("bool", "secret")
          .with("computed: 'a rule'")
          .build();

  @AutoClose private final EchoServer echo = new EchoServer(EchoServer.KEY);

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v1alpha"})
  void reflectionDescribesWhatWasJustDeclaredElsewhere(String version) throws Exception {
    assertThat(ask(version, "test.Thing").get(0).hasErrorResponse()).isTrue();
    echo.declared = CompletableFuture.completedFuture(List.of(THING));

    var answers =
        ask(version, "test.Thing", "holdfast.v1.CustomerService", "test.Other", "google.type.Date");

    assertThat(answers)
        .map(ServerReflectionResponse::hasErrorResponse)
        .containsExactly(false, false, true, false);
    List<FileDescriptorProto> files = new ArrayList<>();
    for (ByteString file :
        answers.get(0).getFileDescriptorResponse().getFileDescriptorProtoList()) {
      files.add(FileDescriptorProto.parseFrom(file));
    }
    assertThat(files.get(0).getMessageType(0).getName()).isEqualTo("Thing");
    assertThat(files)
        .map(FileDescriptorProto::getName)
        .containsAll(files.get(0).getDependencyList());
    assertThat(files.get(0).toString()).contains("secret").doesNotContain("a rule");
  }

  @Test
  void withoutTheDatabaseReflectionDescribesWhatIsKnownAndAsksOnce() throws Exception {
    echo.known = List.of(THING);
    echo.declared = new CompletableFuture<>();

    assertThat(ask("v1", "test.Thing", "test.Thing", "test.Thing.flags"))
        .hasSize(3)
        .allMatch(ServerReflectionResponse::hasFileDescriptorResponse);
    assertThat(echo.looks).hasValue(1);
  }

  @Test
  void recordsThatWouldSwellAreRefusedUnparsed() {
    echo.known = List.of(THING);
    Message flags =
        DynamicMessage.newBuilder(THING)
            .setField(THING.findFieldByName("flags"), Collections.nCopies(10_000, true))
            .build();
    var channel =
        echo.sending("authorization", EchoServer.bearer("ann", Duration.ofHours(1), Scope.WRITE));

    assertThat(
            RefusalText.of(
                () ->
                    RecordServiceGrpc.newBlockingStub(channel)
                        .batchWrite(batch(100, Any.pack(flags)))))
        .contains("more than 450000 fields");
  }

  @Test
  void aRecordThatIsMalformedOrOfAnUnknownKindIsLeftToItsOwnWrite() throws IOException {
    Any malformed =
        Any.newBuilder()
            .setTypeUrl("/test.Thing")
            .setValue(ByteString.copyFromUtf8("?".repeat(4_000)))
            .build();
    byte[] request = batch(1_000, malformed).toByteArray();

    for (List<Descriptor> known : List.of(List.of(THING), List.<Descriptor>of())) {
      assertThat(RequestWeight.of(request, BatchWriteRequest.getDescriptor(), known))
          .isBetween(400_000L, 450_000L);
    }
  }

  @Test
  void aDeclarationMayNestItsMessagesDeeply() throws IOException {
    ApplyKindsRequest.Builder request = ApplyKindsRequest.newBuilder();
    DescriptorProto.Builder type =
        request.getFilesBuilder().addFileBuilder().addMessageTypeBuilder();
    for (int depth = 0; depth < 31; depth++) {
      type = type.addNestedTypeBuilder();
    }

    assertThat(
            RequestWeight.of(
                request.build().toByteArray(), ApplyKindsRequest.getDescriptor(), List.of()))
        .isEqualTo(34);
  }

  private static BatchWriteRequest batch(int writes, Any record) {
    BatchWriteRequest.Builder batch = BatchWriteRequest.newBuilder();
    for (int i = 0; i < writes; i++) {
      batch.addWritesBuilder().getCreateRecordBuilder().getRecordBuilder().setDeclared(record);
    }
    return batch.build();
  }

  /** Sends all of its questions before it reads an answer. */
  private List<ServerReflectionResponse> ask(String version, String... symbols) throws Exception {
    var method =
        ServerReflectionGrpc.getServerReflectionInfoMethod().toBuilder()
            .setFullMethodName(
                "grpc.reflection." + version + ".ServerReflection/ServerReflectionInfo")
            .build();
    var call = ClientCalls.blockingBidiStreamingCall(echo.anonymous, method, CallOptions.DEFAULT);
    for (String symbol : symbols) {
      call.write(ServerReflectionRequest.newBuilder().setFileContainingSymbol(symbol).build());
    }
    call.halfClose();
    List<ServerReflectionResponse> answers = new ArrayList<>();
    while (call.hasNext()) {
      answers.add(call.read());
    }
    return answers;
  }
}
