package dev.holdfast.application.port;

import org.jspecify.annotations.Nullable;

/** The service could not do its job. Unlike a refusal, this says nothing about the request. */
public final class OutageException extends RuntimeException {
  /** Nothing was written, except perhaps when the outcome is unknown. */
  public enum Outage {
    OVERLOADED,
    SHUTTING_DOWN,
    DATABASE_UNAVAILABLE,
    DATABASE_FULL,
    OUTCOME_UNKNOWN,
    /** As the last, for work that a resend would do a second time. */
    OUTCOME_UNKNOWN_UNREPEATABLE;

    /** Whether nothing was done, and the same instance may do it a moment later. */
    public boolean mayPassHere() {
      return this == OVERLOADED || this == DATABASE_UNAVAILABLE || this == DATABASE_FULL;
    }
  }

  private final Outage outage;

  public OutageException(Outage outage) {
    this(outage, null);
  }

  public OutageException(Outage outage, @Nullable Throwable cause) {
    super(outage.name(), cause, false, false);
    this.outage = outage;
  }

  public Outage outage() {
    return outage;
  }
}
