package dev.holdfast.application.port;

/** A transaction would load more than it was allowed to. */
public final class TooLargeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public TooLargeException() {
    super(null, null, false, false);
  }
}
