package dev.holdfast.bootstrap.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterators;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A program that was built on a release's protos, and has a bearer token from that release. Like
 * any such program, it does not see fields that were added since.
 */
final class ReleasedClient implements AutoCloseable {
  private final Map<String, FileDescriptor> files = new HashMap<>();
  private final String bearer;
  private final ManagedChannel channel;

  ReleasedClient(Release release, String address)
      throws IOException, DescriptorValidationException {
    byte[] protos = Files.readAllBytes(release.file("api.protoset"));
    for (FileDescriptorProto file : FileDescriptorSet.parseFrom(protos).getFileList()) {
      FileDescriptor[] imports =
          file.getDependencyList().stream().map(files::get).toArray(FileDescriptor[]::new);
      files.put(file.getName(), FileDescriptor.buildFrom(file, imports));
    }
    bearer = release.token("bearer");
    channel = Grpc.newChannelBuilder(address, InsecureChannelCredentials.create()).build();
  }

  /** Calls a method such as "CustomerService/GetCustomer", with JSON both ways. */
  JsonNode call(String operator, String method, String request) {
    return Iterators.getOnlyElement(stream(operator, method, request));
  }

  Iterator<JsonNode> stream(String operator, String method, String request) {
    Descriptors.MethodDescriptor declared = declared(method);
    return Iterators.transform(
        ClientCalls.blockingServerStreamingCall(
            newCall(operator, declared), parse(declared.getInputType(), request)),
        ReleasedClient::json);
  }

  /** The values of an enum in decision.proto, without the one for "unspecified". */
  List<String> valuesOf(String type) {
    return files.get("holdfast/v1/decision.proto").findEnumTypeByName(type).getValues().stream()
        .skip(1)
        .map(Descriptors.EnumValueDescriptor::getName)
        .toList();
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }

  private Descriptors.MethodDescriptor declared(String method) {
    return files.values().stream()
        .flatMap(file -> file.getServices().stream())
        .flatMap(service -> service.getMethods().stream())
        .filter(each -> each.getFullName().equals("holdfast.v1." + method.replace('/', '.')))
        .findAny()
        .orElseThrow();
  }

  private ClientCall<Message, Message> newCall(
      String operator, Descriptors.MethodDescriptor declared) {
    Metadata headers = new Metadata();
    headers.put(header("authorization"), "Bearer " + bearer);
    headers.put(header("x-operator"), operator);
    // On the wire, a unary answer is a stream of one message.
    MethodDescriptor<Message, Message> method =
        MethodDescriptor.newBuilder(
                marshaller(declared.getInputType()), marshaller(declared.getOutputType()))
            .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
            .setFullMethodName(declared.getService().getFullName() + "/" + declared.getName())
            .build();
    return MetadataUtils.newAttachHeadersInterceptor(headers)
        .interceptCall(method, CallOptions.DEFAULT, channel);
  }

  private static Metadata.Key<String> header(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }

  private static MethodDescriptor.Marshaller<Message> marshaller(Descriptors.Descriptor type) {
    return ProtoUtils.marshaller(DynamicMessage.getDefaultInstance(type));
  }

  private static Message parse(Descriptors.Descriptor type, String json) {
    try {
      Message.Builder message = DynamicMessage.newBuilder(type);
      JsonFormat.parser().merge(json, message);
      return message.build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode json(Message message) {
    try {
      return new ObjectMapper()
          .readTree(JsonFormat.printer().preservingProtoFieldNames().print(message));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
