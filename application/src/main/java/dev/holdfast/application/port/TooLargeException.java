package dev.holdfast.application.port;

/** A transaction would load more than it was allowed to. */
public final class TooLargeException extends RuntimeException {
  public TooLargeException() {
    super(null, null, false, false);
  }
}
