package dev.holdfast.application.access;

/** The caller's token does not allow what was asked. */
public final class ScopeMissingException extends RuntimeException {
  public ScopeMissingException(Scope scope) {
    super(sentence(scope), null, false, false);
  }

  public static String sentence(Scope scope) {
    return "The token lacks the scope " + scope.claim() + ". Call with one that has it.";
  }
}
