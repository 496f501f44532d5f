package dev.holdfast.adapters.api.token;

import dev.holdfast.application.access.Identity;

/** A bearer token that has been verified. It is no record, whose text would show the secret. */
final class Token {
  final String header;
  final Identity identity;
  private final long expiryMillis;

  Token(String header, Identity identity, long expiryMillis) {
    this.header = header;
    this.identity = identity;
    this.expiryMillis = expiryMillis;
  }

  long millisLeft() {
    return expiryMillis - System.currentTimeMillis();
  }

  boolean hasExpired() {
    return millisLeft() <= 0;
  }
}
