package dev.holdfast.adapters.api.transport;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.reflection.v1.FileDescriptorResponse;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Adds the declared types to gRPC's reflection, which knows only the files that services reach. A
 * site's files are searched only for what gRPC has not found, so no declaration can hide or break
 * the description of a service. They must not redefine a file or a symbol of Holdfast's or of each
 * other's, or clients could not link them: the compiler refuses that.
 */
final class SiteReflection implements ServerInterceptor {
  private final SiteTypes types;
  private SiteFileIndex index = new SiteFileIndex(List.of());

  SiteReflection(SiteTypes types) {
    this.types = types;
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> reflection) {
    return reflection.startCall(new Amending<>(call), headers);
  }

  /** While an answer waits for the catalog, the next request and the end wait behind it. */
  private final class Amending<Q, A> extends SimpleForwardingServerCall<Q, A> {
    private CompletableFuture<?> earlier = CompletableFuture.completedFuture(true);

    Amending(ServerCall<Q, A> call) {
      super(call);
    }

    @Override
    @SuppressWarnings("unchecked") // Both versions answer with the messages of v1.
    public void sendMessage(A message) {
      ServerReflectionResponse answer = (ServerReflectionResponse) message;
      ServerReflectionRequest request = answer.getOriginalRequest();
      if (answer.hasErrorResponse()
          && (request.hasFileByFilename() || request.hasFileContainingSymbol())) {
        earlier = earlier.thenCompose(sent -> types.refresh());
        inTurn(() -> super.sendMessage((A) amended(answer)));
      } else {
        inTurn(() -> super.sendMessage(message));
      }
    }

    @Override
    public void request(int messages) {
      inTurn(() -> super.request(messages));
    }

    @Override
    public void close(Status status, Metadata trailers) {
      inTurn(() -> super.close(status, trailers));
    }

    /** A step may run at once and lead to the next, so it takes its place before it runs. */
    private void inTurn(Runnable step) {
      CompletableFuture<?> before = earlier;
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      earlier = done;
      var unused =
          before
              .thenRun(step)
              .whenComplete(
                  (nothing, failure) -> {
                    if (failure != null) {
                      super.close(Status.INTERNAL.withCause(failure), new Metadata());
                    } else {
                      done.complete(true);
                    }
                  });
    }
  }

  private ServerReflectionResponse amended(ServerReflectionResponse notFound) {
    ServerReflectionRequest request = notFound.getOriginalRequest();
    List<ByteString> files =
        request.hasFileByFilename()
            ? index().named(request.getFileByFilename())
            : index().defining(request.getFileContainingSymbol());
    return files.isEmpty()
        ? notFound
        : notFound.toBuilder()
            .setFileDescriptorResponse(
                FileDescriptorResponse.newBuilder().addAllFileDescriptorProto(files))
            .build();
  }

  private synchronized SiteFileIndex index() {
    List<Descriptor> known = types.known();
    if (!index.isOf(known)) {
      index = new SiteFileIndex(known);
    }
    return index;
  }
}
