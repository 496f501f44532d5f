package dev.holdfast.adapters.api.transport;

import com.google.protobuf.Descriptors.Descriptor;
import dev.holdfast.adapters.api.telemetry.Logs;
import dev.holdfast.adapters.api.token.CallToken;
import dev.holdfast.adapters.api.token.SigningKey;
import dev.holdfast.adapters.api.token.TokenIssuer;
import dev.holdfast.application.access.Grant;
import dev.holdfast.application.access.Identity;
import dev.holdfast.application.access.Scope;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.BatchWriteResponse;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.GetCustomerRequest;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListCustomersResponse;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.InsecureChannelCredentials;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The real transport in front of services that a test controls. GetCustomer answers with who
 * called, and 3 MiB more for show_deleted, ListCustomers with 3 MiB, Watch never, and BatchWrite
 * when the test says so.
 */
public final class EchoServer implements AutoCloseable {
  public static final String SECRET = "a key for tests, and long enough for HS256";
  public static final SigningKey KEY = new SigningKey(SECRET);

  static {
    Logs.captureJdkLogging();
  }

  final Queue<StreamObserver<BatchWriteResponse>> held = new ConcurrentLinkedQueue<>();
  final AtomicInteger dispatcher = new AtomicInteger();
  final AtomicInteger pages = new AtomicInteger();
  final AtomicInteger looks = new AtomicInteger();

  /** What has been declared through another instance. */
  volatile CompletableFuture<List<Descriptor>> declared =
      CompletableFuture.completedFuture(List.of());

  volatile List<Descriptor> known = List.of();
  final GrpcServer server;
  final ManagedChannel anonymous;
  private final String address;
  private final Queue<ManagedChannel> connections = new ConcurrentLinkedQueue<>();

  public EchoServer(TokenIssuer issuer) {
    this(issuer, Duration.ofMinutes(1));
  }

  EchoServer(TokenIssuer issuer, Duration patience) {
    server =
        new GrpcServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            InsecureServerCredentials.create(),
            issuer,
            List.of(new Customers(), new Records(), new History()),
            new SiteTypes(() -> known, this::lookForNewer),
            builder -> {},
            patience);
    try {
      address = server.start().toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    anonymous = connect();
  }

  private CompletableFuture<?> lookForNewer() {
    looks.incrementAndGet();
    return declared.thenAccept(types -> known = types);
  }

  /** A connection of its own, which is closed with the server. */
  ManagedChannel connect() {
    ManagedChannel connection =
        NettyChannelBuilder.forTarget(address, InsecureChannelCredentials.create())
            // Left to tune itself, the window can grow until it takes a whole unread reply.
            .flowControlWindow(1 << 20)
            .build();
    connections.add(connection);
    return connection;
  }

  /** A channel that sends these headers, given as names and values in turn. */
  public Channel sending(String... headers) {
    Metadata metadata = new Metadata();
    for (int i = 0; i < headers.length; i += 2) {
      metadata.put(Metadata.Key.of(headers[i], Metadata.ASCII_STRING_MARSHALLER), headers[i + 1]);
    }
    return ClientInterceptors.intercept(
        anonymous, MetadataUtils.newAttachHeadersInterceptor(metadata));
  }

  public static String bearer(String operator, Duration ttl, Scope... scopes) {
    return "Bearer " + KEY.sign(new Operator(operator), List.of(scopes), ttl);
  }

  /** The caller, the operator, the scopes and the roles that the service sees. */
  public static String whoCalls(Channel channel) {
    return CustomerServiceGrpc.newBlockingStub(channel)
        .getCustomer(GetCustomerRequest.getDefaultInstance())
        .getDisplayName();
  }

  void answerHeld() {
    answerHeld(BatchWriteResponse.getDefaultInstance());
  }

  void answerHeld(BatchWriteResponse reply) {
    for (StreamObserver<BatchWriteResponse> call; (call = held.poll()) != null; ) {
      answer(call, reply);
    }
  }

  @Override
  public void close() {
    connections.forEach(ManagedChannel::shutdownNow);
    server.drain(() -> {});
  }

  private static int padding(GetCustomerRequest request) {
    return request.getShowDeleted() ? 3 << 20 : 0;
  }

  private static <T> void answer(StreamObserver<T> call, T message) {
    call.onNext(message);
    call.onCompleted();
  }

  private final class Customers extends CustomerServiceGrpc.CustomerServiceImplBase {
    @Override
    public void getCustomer(GetCustomerRequest request, StreamObserver<Customer> call) {
      Identity who = CallToken.current().identity();
      String seen =
          who.actor().caller()
              + " for "
              + who.actor().operator()
              + " "
              + who.grants().stream().map(Grant::claim).toList()
              + " "
              + who.actor().roles();
      answer(
          call,
          Customer.newBuilder().setDisplayName(seen).setName("x".repeat(padding(request))).build());
    }

    @Override
    public void listCustomers(
        ListCustomersRequest request, StreamObserver<ListCustomersResponse> call) {
      answer(
          call, ListCustomersResponse.newBuilder().setNextPageToken("x".repeat(3 << 20)).build());
      pages.incrementAndGet();
    }
  }

  private final class Records extends RecordServiceGrpc.RecordServiceImplBase {
    @Override
    public void batchWrite(BatchWriteRequest request, StreamObserver<BatchWriteResponse> call) {
      held.add(call);
    }
  }

  private final class History extends HistoryServiceGrpc.HistoryServiceImplBase {
    @Override
    public void watch(WatchRequest request, StreamObserver<WatchResponse> call) {
      dispatcher.incrementAndGet();
    }
  }
}
