package dev.holdfast.domain.reservation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Who may do what to a record that is, or was, reserved. */
public final class ReservationPolicy {
  /** A policy's answer. */
  public enum Access {
    ALLOWED,
    RESERVED,
    EXPIRED,
    LOST
  }

  private ReservationPolicy() {}

  public static Access write(ReservationView met, Credential credential, Instant now) {
    if (credential == Credential.NONE) {
      return met.isHeldAt(now) ? Access.RESERVED : Access.ALLOWED;
    }
    Reservation own = own(met, credential);
    if (own == null) {
      return Access.LOST;
    }
    if (own.holdsAt(now)) {
      return Access.ALLOWED;
    }
    return own.breach() == null ? Access.EXPIRED : Access.LOST;
  }

  public static Access reserve(ReservationView met, Credential credential, Instant now) {
    Reservation held = met.inForceAt(now).reservation();
    boolean allowed =
        held != null
            ? credential == Credential.HOLDER && held.breach() == null
            : met.waiters().isEmpty() || credential == Credential.TURN;
    return allowed ? Access.ALLOWED : Access.RESERVED;
  }

  public static Access renew(ReservationView met, Credential credential, Instant now) {
    Reservation own = own(met, credential);
    boolean allowed =
        own != null && own.isRenewableAt(now) && (own.holdsAt(now) || met.waiters().isEmpty());
    return allowed ? Access.ALLOWED : Access.LOST;
  }

  public static Access breakOff(Credential credential) {
    return credential == Credential.FENCE ? Access.ALLOWED : Access.LOST;
  }

  private static @Nullable Reservation own(ReservationView met, Credential credential) {
    return credential == Credential.TOKEN ? met.reservation() : null;
  }
}
