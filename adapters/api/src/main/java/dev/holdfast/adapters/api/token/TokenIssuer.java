package dev.holdfast.adapters.api.token;

/** Whose tokens an instance accepts: its own signing key's, or an identity provider's. */
public interface TokenIssuer {
  TokenVerifier verifier();
}
