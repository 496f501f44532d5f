package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.Reason;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Occupancy;
import dev.holdfast.domain.reservation.ReservationPolicy;
import dev.holdfast.domain.reservation.ReservationPolicy.Access;
import java.util.Optional;

/** The checks that every write passes, in their order. Commits and audits both run this code. */
public final class Checks {
  private Checks() {}

  public static Optional<Reason> firstFailure(Evidence evidence) {
    return existence(evidence).or(() -> reservation(evidence)).or(() -> version(evidence));
  }

  private static Optional<Reason> existence(Evidence evidence) {
    boolean absent = evidence.actual().isNone();
    return switch (evidence.action()) {
      case CREATE -> failIf(!absent, Reason.RECORD_EXISTS);
      case RELY -> failIf(absent && !evidence.expected().isNone(), Reason.RECORD_NOT_FOUND);
      case UPDATE, DELETE, RESERVE ->
          failIf(absent, Reason.RECORD_NOT_FOUND)
              .or(() -> failIf(evidence.deleted(), Reason.RECORD_DELETED));
      case RESTORE, RENEW, RELEASE, BREAK, EXPIRE, SKIP -> failIf(absent, Reason.RECORD_NOT_FOUND);
    };
  }

  private static Optional<Reason> reservation(Evidence evidence) {
    Occupancy met = evidence.met();
    Credential credential = evidence.credential();
    Access access =
        switch (evidence.action()) {
          case UPDATE, DELETE, RESTORE -> ReservationPolicy.write(met, credential, evidence.time());
          case RESERVE -> ReservationPolicy.reserve(met, credential, evidence.time());
          case RENEW -> ReservationPolicy.renew(met, credential, evidence.time());
          case BREAK -> ReservationPolicy.breakOff(credential);
          case CREATE, RELY, RELEASE, EXPIRE, SKIP -> Access.ALLOWED;
        };
    return switch (access) {
      case ALLOWED -> Optional.empty();
      case RESERVED -> Optional.of(Reason.RECORD_RESERVED);
      case EXPIRED -> Optional.of(Reason.RESERVATION_EXPIRED);
      case LOST -> Optional.of(Reason.RESERVATION_LOST);
    };
  }

  private static Optional<Reason> version(Evidence evidence) {
    return failIf(VersionPolicy.isStale(evidence), Reason.VERSION_CONFLICT);
  }

  private static Optional<Reason> failIf(boolean failed, Reason reason) {
    return failed ? Optional.of(reason) : Optional.empty();
  }
}
