package dev.holdfast.application.access;

import dev.holdfast.domain.record.RecordName;
import java.util.Optional;

/**
 * A scope as a token has it: for all records, or for one top-level collection and what is nested in
 * it.
 *
 * @param collection such as {@code accounts}, or empty for all
 */
public record Grant(Scope scope, String collection) {
  public Grant(Scope scope) {
    this(scope, "");
  }

  /** Reads a word such as {@code holdfast.write:accounts}. Any other word grants nothing. */
  public static Optional<Grant> parse(String claim) {
    String collection = claim.substring(claim.indexOf(':') + 1);
    for (Scope scope : Scope.values()) {
      if (claim.equals(scope.claim())) {
        return Optional.of(new Grant(scope));
      }
      Grant limited = new Grant(scope, collection);
      if (scope.canBeLimited() && RecordName.isId(collection) && claim.equals(limited.claim())) {
        return Optional.of(limited);
      }
    }
    return Optional.empty();
  }

  /** As a token's {@code scope} claim spells it. */
  public String claim() {
    return collection.isEmpty() ? scope.claim() : scope.claim() + ":" + collection;
  }

  /** Whether it allows that for every name that starts so. */
  boolean allows(Scope needed, String prefix) {
    return scope.includes(needed)
        && (collection.isEmpty()
            || (prefix.startsWith(collection) && prefix.startsWith("/", collection.length())));
  }
}
