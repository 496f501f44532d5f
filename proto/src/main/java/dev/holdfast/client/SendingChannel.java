package dev.holdfast.client;

import static java.util.Objects.requireNonNull;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/**
 * Hands the unary calls of generated blocking stubs to a {@link Sender}, so that no method needs a
 * wrapper. The call runs inside {@code halfClose}, on the caller's thread: an exception thrown
 * there reaches the caller with its type, while one given to the listener is replaced by a plain
 * one.
 */
final class SendingChannel extends Channel {
  private final Sender sender;

  SendingChannel(Sender sender) {
    this.sender = sender;
  }

  @Override
  public String authority() {
    return sender.channel().authority();
  }

  @Override
  public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
    return method.getType() == MethodDescriptor.MethodType.UNARY
        ? new Call<>(method, options)
        : sender.channel().newCall(method, options);
  }

  private final class Call<Q, R> extends ClientCall<Q, R> {
    private final MethodDescriptor<Q, R> method;
    private final CallOptions options;
    private final Metadata headers = new Metadata();
    private @Nullable Listener<R> listener;
    private @Nullable Q request;

    Call(MethodDescriptor<Q, R> method, CallOptions options) {
      this.method = method;
      this.options = options;
    }

    @Override
    public void start(Listener<R> listener, Metadata headers) {
      this.listener = listener;
      this.headers.merge(headers);
    }

    @Override
    public void sendMessage(Q request) {
      this.request = request;
    }

    @Override
    public void halfClose() {
      R response = sender.with(headers).send(method, options, requireNonNull(request));
      Listener<R> stub = requireNonNull(listener);
      // On an interrupted thread, a stub drops an answer that is there already and throws its own
      // error. One that comes through its executor it returns.
      requireNonNull(options.getExecutor())
          .execute(
              () -> {
                stub.onMessage(response);
                stub.onClose(Status.OK, new Metadata());
              });
    }

    @Override
    public void request(int messages) {}

    @Override
    public void cancel(@Nullable String message, @Nullable Throwable cause) {}
  }
}
