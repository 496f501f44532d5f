package dev.holdfast.application.access;

import dev.holdfast.domain.write.Origin;

/**
 * Proof that a call has a scope. Each use case states the scope that it needs by the permit that it
 * takes, and no permit can be made without the check.
 */
public abstract sealed class Permit {
  private final Call call;

  private Permit(Call call, Scope needed) {
    if (!call.identity().may(needed)) {
      throw new ScopeMissingException(needed);
    }
    this.call = call;
  }

  public Call call() {
    return call;
  }

  /** Who asks, and through which method. An empty request id is none. */
  public Origin origin(String requestId) {
    return new Origin(call.identity().actor(), call.entry(), null).withRequestId(requestId);
  }

  /** For records, their history and the feed. */
  public static final class ToRead extends Permit {
    public ToRead(Call call) {
      super(call, Scope.READ);
    }
  }

  /** For saving and reserving. */
  public static final class ToWrite extends Permit {
    public ToWrite(Call call) {
      super(call, Scope.WRITE);
    }
  }

  /** For undoing other people's work. */
  public static final class ToSupervise extends Permit {
    public ToSupervise(Call call) {
      super(call, Scope.SUPERVISE);
    }
  }

  /** For changing the declarations. */
  public static final class ToAdminister extends Permit {
    public ToAdminister(Call call) {
      super(call, Scope.ADMIN);
    }
  }
}
