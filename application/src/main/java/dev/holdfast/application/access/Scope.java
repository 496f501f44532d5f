package dev.holdfast.application.access;

import java.util.Locale;

/** What a bearer token allows. */
public enum Scope {
  READ,
  WRITE,
  SUPERVISE,
  ADMIN,
  APPROVE,
  DELEGATE;

  /** The scope as a token's {@code scope} claim spells it. */
  public String claim() {
    return "holdfast." + name().toLowerCase(Locale.ROOT);
  }

  /** Whether a token may have it for one collection alone. */
  boolean canBeLimited() {
    return this != ADMIN && this != DELEGATE;
  }

  boolean includes(Scope other) {
    return switch (this) {
      case ADMIN -> other == this || SUPERVISE.includes(other);
      case SUPERVISE -> other == this || WRITE.includes(other);
      case WRITE, APPROVE -> other == this || other == READ;
      case READ, DELEGATE -> other == this;
    };
  }
}
