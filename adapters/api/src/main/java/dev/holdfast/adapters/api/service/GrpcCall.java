package dev.holdfast.adapters.api.service;

import com.google.protobuf.Message;
import dev.holdfast.adapters.api.token.Identity;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.adapters.api.token.Validity;
import dev.holdfast.application.port.Call;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.write.Origin;
import io.grpc.Context;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One call being served. */
final class GrpcCall implements Call {
  private final Context context = Context.current();
  private final Identity identity = Identity.current();
  private final Validity validity = Validity.current();
  private final String requestType;
  private volatile boolean safeToResend = true;

  /** Keeps nothing of the request, which may be large while the call lasts for hours. */
  GrpcCall(Message request) {
    requestType = request.getDescriptorForType().getName();
  }

  void require(Scope scope) {
    validity.requireUnexpired();
    if (!identity.may(scope)) {
      throw ApiError.scopeMissing(scope);
    }
  }

  /** Who asks, and through which method. */
  Origin origin() {
    return new Origin(
        identity.actor(),
        requestType.substring(0, requestType.length() - "Request".length()),
        null);
  }

  /** The origin, with the request id that a message carries, if any. */
  Supplier<Origin> origin(Message carrier, RequestValidator validator) {
    return validator.read(
        "request_id", () -> origin().withRequestId(ProtoFields.text(carrier, "request_id")));
  }

  /** Notes that this call changes something, which only a request id keeps from happening twice. */
  void changesAs(Origin origin) {
    safeToResend = origin.requestId() != null;
  }

  boolean isSafeToResend() {
    return safeToResend;
  }

  @Override
  public Operator caller() {
    return identity.actor().caller();
  }

  @Override
  public void whenTokenEnds(Consumer<RuntimeException> action) {
    CompletableFuture<ApiError> end = validity.end();
    whenGone(() -> end.cancel(false));
    var unused = end.thenAccept(action);
  }

  @Override
  public boolean isGone() {
    return context.isCancelled();
  }

  @Override
  public void whenGone(Runnable action) {
    context.addListener(cancelled -> action.run(), Runnable::run);
  }
}
