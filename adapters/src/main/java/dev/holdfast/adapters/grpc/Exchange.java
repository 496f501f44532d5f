package dev.holdfast.adapters.grpc;

import com.google.protobuf.Message;
import dev.holdfast.adapters.auth.Identity;
import dev.holdfast.adapters.auth.Scope;
import dev.holdfast.application.port.Call;
import dev.holdfast.domain.commit.Origin;
import io.grpc.Context;
import java.util.function.Supplier;

/** One call being served. */
final class Exchange implements Call {
  private final Context context = Context.current();
  private final Identity identity = Identity.current();
  private final Message request;
  private volatile boolean safeToResend = true;

  Exchange(Message request) {
    this.request = request;
  }

  void require(Scope scope) {
    if (!identity.may(scope)) {
      throw ApiError.scopeMissing(scope);
    }
  }

  /** Who asks, and through which method. */
  Origin origin() {
    String type = request.getDescriptorForType().getName();
    return new Origin(
        identity.actor(), type.substring(0, type.length() - "Request".length()), null);
  }

  /** The origin, with the request id that a message carries, if any. */
  Supplier<Origin> origin(Message carrier, Form form) {
    return form.read(
        "request_id", () -> origin().withRequestId(Conventions.text(carrier, "request_id")));
  }

  /** Notes that this call changes something, which only a request id keeps from happening twice. */
  void changesAs(Origin origin) {
    safeToResend = origin.requestId() != null;
  }

  boolean isSafeToResend() {
    return safeToResend;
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
