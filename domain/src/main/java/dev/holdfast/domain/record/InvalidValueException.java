package dev.holdfast.domain.record;

/**
 * A small type refused its value. The message completes a sentence that starts with the field's
 * name, and never repeats the value, so it is safe in a log.
 */
public final class InvalidValueException extends IllegalArgumentException {
  private final String problem;

  public InvalidValueException(String problem) {
    super(problem);
    this.problem = problem;
  }

  public String problem() {
    return problem;
  }
}
