package dev.holdfast.application.kinds;

import dev.holdfast.domain.journal.RefusalReason;

/** Somebody else has changed the declarations meanwhile, or the request id stands for others. */
public final class DeclarationRefusedException extends RuntimeException {
  private final RefusalReason reason;

  DeclarationRefusedException(RefusalReason reason) {
    super(reason.name(), null, false, false);
    this.reason = reason;
  }

  public RefusalReason reason() {
    return reason;
  }
}
