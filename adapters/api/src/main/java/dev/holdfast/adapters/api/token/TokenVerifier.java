package dev.holdfast.adapters.api.token;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import com.google.common.base.Splitter;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.error.ErrorReason;
import dev.holdfast.application.access.Grant;
import dev.holdfast.application.access.Identity;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Operator;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns bearer tokens into identities, and remembers the good ones. */
public final class TokenVerifier {
  /** A key that its provider withdraws stops working for remembered tokens too, this much later. */
  private static final Duration LONGEST_MEMORY = Duration.ofMinutes(5);

  /** Some ten thousand tokens. One that is forgotten costs one more check. */
  private static final long MOST_CHARACTERS = 8 << 20;

  /** What a scope or a role takes in memory, besides its text. */
  private static final int BYTES_PER_WORD = 64;

  /** Rules search them at each save. */
  private static final int MAX_ROLES = 1_000;

  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
  private final Cache<String, Token> remembered;

  TokenVerifier(JWSKeySelector<SecurityContext> keys, String issuer, String audience) {
    this(keys, issuer, audience, Ticker.systemTicker());
  }

  TokenVerifier(
      JWSKeySelector<SecurityContext> keys, String issuer, String audience, Ticker ticker) {
    remembered =
        Caffeine.newBuilder()
            .ticker(ticker)
            .executor(Runnable::run) // Its upkeep costs less than waking another thread.
            .expireAfterWrite(LONGEST_MEMORY)
            .maximumWeight(MOST_CHARACTERS)
            .weigher(
                (String header, Token token) ->
                    header.length()
                        + BYTES_PER_WORD
                            * (token.identity.grants().size()
                                + token.identity.actor().roles().size()))
            .build();
    processor.setJWSKeySelector(keys);
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    processor.setJWTClaimsSetVerifier(
        new DefaultJWTClaimsVerifier<>(
            audience, new JWTClaimsSet.Builder().issuer(issuer).build(), Set.of("sub", "exp")));
  }

  /** The token in an authorization header, if it was verified before and is still good. */
  @Nullable Token recall(String header) {
    Token token = remembered.getIfPresent(header);
    return token == null || token.hasExpired() ? null : token;
  }

  /** May wait for the identity provider, so it is not for a transport thread. */
  Token verify(String header) {
    Token known = recall(header);
    if (known != null) {
      return known;
    }
    JWTClaimsSet claims = claimsOf(header);
    if (claims.getSubject() == null || claims.getExpirationTime() == null) {
      throw invalid("The token needs a subject and an expiry.");
    }
    Operator subject = subjectOf(claims);
    Identity identity =
        new Identity(new Actor(subject, subject, rolesOf(claims)), grantsOf(claims));
    Token token =
        new Token(header, identity, claims.getExpirationTime().toInstant().toEpochMilli());
    if (token.hasExpired()) { // The library allows a minute's grace.
      throw expired();
    }
    remembered.put(header, token);
    return token;
  }

  private JWTClaimsSet claimsOf(String header) {
    String scheme = "Bearer ";
    if (!header.regionMatches(true, 0, scheme, 0, scheme.length())) {
      throw invalid("The authorization header must begin with Bearer.");
    }
    try {
      return processor.process(header.substring(scheme.length()).strip(), null);
    } catch (KeySourceException e) {
      throw ErrorReason.KEYS_UNAVAILABLE.error(
          "The identity provider's keys cannot be fetched, so the token was not checked."
              + " Nothing was done; try again.");
    } catch (ExpiredJWTException e) {
      throw expired();
    } catch (BadJWTException e) {
      throw invalid("The token's issuer, audience, subject, start or expiry is missing or wrong.");
    } catch (BadJOSEException | JOSEException e) {
      throw invalid("The token is not signed with a key that this server trusts.");
    } catch (ParseException | RuntimeException e) {
      throw invalid("The token is not a signed JWT.");
    }
  }

  private static Operator subjectOf(JWTClaimsSet claims) {
    try {
      return new Operator(claims.getSubject());
    } catch (InvalidValueException e) {
      throw invalid("The token's subject " + e.getMessage() + ".");
    }
  }

  private static Set<Grant> grantsOf(JWTClaimsSet claims) {
    return words(claims, "scope")
        .flatMap(word -> Grant.parse(word).stream())
        .collect(toImmutableSet());
  }

  /** To drop some would be unsafe, as a rule may forbid something to a role. */
  private static Set<String> rolesOf(JWTClaimsSet claims) {
    Set<String> roles = words(claims, "roles").collect(toImmutableSet());
    if (roles.size() > MAX_ROLES) {
      throw invalid("The token has more than " + MAX_ROLES + " roles.");
    }
    return roles;
  }

  /** Providers write such a claim as words or as a list. Whatever is not text is passed over. */
  private static Stream<String> words(JWTClaimsSet claims, String name) {
    Object claim = claims.getClaim(name);
    if (claim instanceof List<?> list) {
      return list.stream().filter(String.class::isInstance).map(String.class::cast);
    }
    return claim instanceof String text
        ? Splitter.on(' ').omitEmptyStrings().splitToStream(text)
        : Stream.empty();
  }

  static ApiError expired() {
    return invalid("The token has expired.");
  }

  static ApiError invalid(String why) {
    return ErrorReason.TOKEN_INVALID.error(
        why + " Get a token from your identity provider or from `holdfast token`.");
  }
}
