package dev.holdfast.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.stub.MetadataUtils;
import java.util.function.Supplier;

/** Puts the current token on each call. */
record BearerToken(Supplier<String> token) implements ClientInterceptor {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    Metadata headers = new Metadata();
    // A token read from a file ends in a newline, and gRPC would log the header as it dropped it.
    headers.put(AUTHORIZATION, "Bearer " + token.get().strip());
    return MetadataUtils.newAttachHeadersInterceptor(headers).interceptCall(method, options, next);
  }
}
