package dev.holdfast.application.access;

import java.util.List;
import java.util.stream.Collectors;

/** The caller's token does not allow what was asked. */
public final class ScopeMissingException extends RuntimeException {
  /** So many of the longest fit in an error. */
  private static final int MAX_SHOWN = 5;

  ScopeMissingException(Grant missing) {
    super(sentence(missing), null, false, false);
  }

  /** For a search that goes beyond the names that start so. */
  ScopeMissingException(Scope scope, List<String> prefixes) {
    super(
        "The token has the scope "
            + scope.claim()
            + " only for some collections. Ask for a name, or for a prefix that starts with "
            + prefixes.stream().limit(MAX_SHOWN).collect(Collectors.joining(" or "))
            + ".",
        null,
        false,
        false);
  }

  public static String sentence(Grant missing) {
    return "The token lacks the scope " + missing.claim() + ". Call with one that has it.";
  }
}
