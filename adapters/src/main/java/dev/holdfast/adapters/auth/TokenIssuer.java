package dev.holdfast.adapters.auth;

/** Whose tokens an instance accepts: its own signing key's, or an identity provider's. */
public interface TokenIssuer {
  TokenVerifier verifier();
}
