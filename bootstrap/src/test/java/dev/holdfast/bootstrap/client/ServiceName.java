package dev.holdfast.bootstrap.client;

import com.google.common.net.HostAndPort;
import dev.holdfast.bootstrap.TestServer;
import io.grpc.Channel;
import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import io.grpc.NameResolverRegistry;
import io.grpc.StatusOr;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** A name for several instances. Like DNS, it tells of a change only when it is asked again. */
final class ServiceName extends NameResolverProvider implements AutoCloseable {
  private final String scheme = "test-" + UUID.randomUUID();
  private final List<EquivalentAddressGroup> addresses = new CopyOnWriteArrayList<>();

  ServiceName(TestServer first) {
    add(first);
    NameResolverRegistry.getDefaultRegistry().register(this);
  }

  static InetSocketAddress address(TestServer server) {
    HostAndPort address = HostAndPort.fromString(server.address());
    return new InetSocketAddress(address.getHost(), address.getPort());
  }

  static boolean isServing(Channel channel) {
    return HealthGrpc.newBlockingStub(channel)
            .check(HealthCheckRequest.getDefaultInstance())
            .getStatus()
        == ServingStatus.SERVING;
  }

  String target() {
    return scheme + ":///holdfast";
  }

  void add(TestServer server) {
    addresses.add(new EquivalentAddressGroup(address(server)));
  }

  @Override
  public void close() {
    NameResolverRegistry.getDefaultRegistry().deregister(this);
  }

  @Override
  public NameResolver newNameResolver(URI target, NameResolver.Args arguments) {
    return new NameResolver() {
      private Listener2 listener;

      @Override
      public void start(Listener2 listener) {
        this.listener = listener;
        refresh();
      }

      @Override
      public void refresh() {
        listener.onResult(
            ResolutionResult.newBuilder()
                .setAddressesOrError(StatusOr.fromValue(List.copyOf(addresses)))
                .build());
      }

      @Override
      public String getServiceAuthority() {
        return "holdfast";
      }

      @Override
      public void shutdown() {}
    };
  }

  @Override
  public String getDefaultScheme() {
    return scheme;
  }

  @Override
  protected boolean isAvailable() {
    return true;
  }

  @Override
  protected int priority() {
    return 0;
  }
}
