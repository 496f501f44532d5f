package dev.holdfast.application.access;

import java.util.Locale;

/** What a bearer token allows. */
public enum Scope {
  READ,
  WRITE,
  SUPERVISE,
  ADMIN,
  DELEGATE;

  /** The scope as a token's {@code scope} claim spells it. */
  public String claim() {
    return "holdfast." + name().toLowerCase(Locale.ROOT);
  }

  boolean includes(Scope other) {
    return switch (this) {
      case ADMIN -> other != DELEGATE;
      case SUPERVISE -> other != DELEGATE && other != ADMIN;
      case WRITE -> other == WRITE || other == READ;
      case READ, DELEGATE -> other == this;
    };
  }
}
