package dev.holdfast.bootstrap.contract;

import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.Descriptors.ServiceDescriptor;
import dev.holdfast.bootstrap.TestServer;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import io.grpc.protobuf.ProtoServiceDescriptorSupplier;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import java.util.List;

/** Asks a server which methods it has, as grpcurl does. */
final class Services {
  private static final String PACKAGE = "holdfast.v1.";

  private Services() {}

  static List<MethodDescriptor> methodsOf(TestServer server) {
    ManagedChannel channel =
        Grpc.newChannelBuilder(server.address(), InsecureChannelCredentials.create()).build();
    try {
      var call = ServerReflectionGrpc.newBlockingV2Stub(channel).serverReflectionInfo();
      call.write(ServerReflectionRequest.newBuilder().setListServices("").build());
      call.halfClose();
      return call.read().getListServicesResponse().getServiceList().stream()
          .map(ServiceResponse::getName)
          .filter(name -> name.startsWith(PACKAGE))
          .flatMap(name -> descriptor(name).getMethods().stream())
          .toList();
    } catch (StatusException | InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      channel.shutdownNow();
    }
  }

  static boolean onlyReads(MethodDescriptor method) {
    return method.getName().matches("(Get|List|BatchGet)[A-Z].*|Watch|Verify");
  }

  private static ServiceDescriptor descriptor(String name) {
    try {
      var service =
          (io.grpc.ServiceDescriptor)
              Class.forName("dev." + name + "Grpc").getMethod("getServiceDescriptor").invoke(null);
      return ((ProtoServiceDescriptorSupplier) service.getSchemaDescriptor())
          .getServiceDescriptor();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(name + " has no generated class", e);
    }
  }
}
