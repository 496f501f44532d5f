package dev.holdfast.bootstrap.client;

import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.ClientBuilder;
import dev.holdfast.client.HoldfastClient;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.time.Duration;
import java.util.function.Predicate;

/** Stands between a client and a real server, and loses what a test tells it to. */
final class FaultyNetwork implements ClientInterceptor {
  /** Asked, with its method's name, whether a request never arrives. */
  volatile Predicate<String> losesRequest = method -> false;

  /** Asked for each message from the server whether the connection breaks just before it. */
  volatile Predicate<Object> losesReply = message -> false;

  ClientBuilder client(TestServer server, String operator) {
    return HoldfastClient.builder(server.address()).token(server.token(operator)).intercept(this);
  }

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    boolean lost = losesRequest.test(method.getBareMethodName());
    // A call whose deadline has passed never leaves the client.
    CallOptions actual = lost ? options.withDeadlineAfter(Duration.ofSeconds(-1)) : options;
    return new SimpleForwardingClientCall<>(next.newCall(method, actual)) {
      private boolean broken = lost;

      @Override
      public void start(Listener<R> listener, Metadata headers) {
        super.start(
            new SimpleForwardingClientCallListener<>(listener) {
              @Override
              public void onMessage(R message) {
                if (!broken && losesReply.test(message)) {
                  broken = true;
                  cancel("broken by the test", null);
                }
                if (!broken) {
                  super.onMessage(message);
                }
              }

              @Override
              public void onClose(Status status, Metadata trailers) {
                super.onClose(broken ? Status.UNAVAILABLE : status, trailers);
              }
            },
            headers);
      }
    };
  }
}
