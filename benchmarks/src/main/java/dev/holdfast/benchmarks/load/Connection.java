package dev.holdfast.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollSocketChannel;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One HTTP/2 connection to a contender, whose answers arrive on the generator's thread. */
public record Connection(ManagedChannel transport, Channel channel) {
  private static final Duration POLL = Duration.ofMillis(5);
  private static final int MOST_POLLS = 6_000;
  // A fixed window also turns off the pings with which gRPC sizes one.
  private static final int WINDOW_BYTES = 16 << 20;

  /** Waits until the server accepts the connection. */
  public static Connection to(String address) {
    ManagedChannel channel =
        NettyChannelBuilder.forTarget(address)
            .usePlaintext()
            .eventLoopGroup(LoadGenerator.THREAD)
            .channelType(EpollSocketChannel.class)
            .directExecutor()
            .disableRetry()
            .flowControlWindow(WINDOW_BYTES)
            .build();
    for (int polls = 0; channel.getState(true) != ConnectivityState.READY; polls++) {
      checkState(polls < MOST_POLLS, "Nothing answers at %s.", address);
      sleepUninterruptibly(POLL);
    }
    return new Connection(channel, channel);
  }

  /** The same connection, with one more header on each call. */
  public Connection with(String header, String value) {
    var headers = new Metadata();
    headers.put(Metadata.Key.of(header, Metadata.ASCII_STRING_MARSHALLER), value);
    return new Connection(
        transport,
        ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers)));
  }

  public <Q, A> CompletableFuture<A> call(MethodDescriptor<Q, A> method, Q request) {
    var answer = new CompletableFuture<A>();
    ClientCalls.asyncUnaryCall(
        channel.newCall(method, CallOptions.DEFAULT),
        request,
        new StreamObserver<A>() {
          private @Nullable A message;

          @Override
          public void onNext(A value) {
            message = value;
          }

          @Override
          public void onError(Throwable failure) {
            answer.completeExceptionally(failure);
          }

          @Override
          public void onCompleted() {
            answer.complete(message);
          }
        });
    return answer;
  }
}
