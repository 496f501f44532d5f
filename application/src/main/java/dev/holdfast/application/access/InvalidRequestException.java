package dev.holdfast.application.access;

/** A part of a request is wrong, as only its use case can tell. */
public final class InvalidRequestException extends RuntimeException {
  private final String field;

  public InvalidRequestException(String field, String problem) {
    super(problem, null, false, false);
    this.field = field;
  }

  public String field() {
    return field;
  }
}
