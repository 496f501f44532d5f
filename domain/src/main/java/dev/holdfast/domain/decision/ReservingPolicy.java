package dev.holdfast.domain.decision;

import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.Reason;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Custody;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.Ttl;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.state.StoredRecord;
import dev.holdfast.domain.write.Reserving;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decides a unit of work that concerns a reservation. */
final class ReservingPolicy {
  private final Hearing hearing;
  private final Evidence evidence;
  private final StoredRecord stored;
  private final Custody custody;
  private final Instant now;

  private ReservingPolicy(Hearing hearing, Evidence evidence, StoredRecord stored) {
    this.hearing = hearing;
    this.evidence = evidence;
    this.stored = stored;
    this.custody = stored.custody();
    this.now = hearing.now();
  }

  static Ruling decide(Hearing hearing, Reserving intent) {
    StoredRecord stored = hearing.snapshot().record(hearing.write(0).name());
    return stored == null
        ? hearing.refuse(0, Reason.RECORD_NOT_FOUND)
        : new ReservingPolicy(hearing, hearing.evidence(hearing.write(0)), stored).decide(intent);
  }

  private Ruling decide(Reserving intent) {
    if (intent instanceof Reserving.LeaveQueue leave) {
      return accept(Verdict.UNCHANGED, custody.unqueued(leave.ticket(), now), null).unjournaled();
    }
    Optional<Reason> failure = Checks.firstFailure(evidence);
    if (failure.isPresent()) {
      return failure.get() == Reason.RECORD_RESERVED
              && intent instanceof Reserving.Reserve reserve
              && reserve.queue()
          ? queue(reserve.ticket())
          : hearing.refuse(0, failure.get());
    }
    if (intent instanceof Reserving.Reserve reserve) {
      return grant(reserve);
    }
    if (intent instanceof Reserving.Renew renew) {
      return renew(renew.ttl());
    }
    if (intent instanceof Reserving.Break breaking) {
      return breakOff(breaking.grace());
    }
    return intent instanceof Reserving.Release ? release() : recordLapse();
  }

  private Ruling grant(Reserving.Reserve reserve) {
    Custody next =
        custody
            .unqueued(reserve.ticket(), now)
            .granted(
                hearing.operator(),
                reserve.newToken(),
                reserve.purpose(),
                reserve.ttl(),
                custody.fence().next(hearing.snapshot().floor()),
                now);
    return accept(Verdict.RESERVED, next, next.grant());
  }

  /** The caller is refused for now. Only its last ask, or a full queue, is worth a decision. */
  private Ruling queue(UUID ticket) {
    StoredRecord after = stored.with(custody.queued(ticket, hearing.operator(), now));
    RecordView view = after.viewAt(now);
    if (!view.occupancy().queues(ticket)) {
      return hearing.refuse(0, Reason.RECORD_RESERVED);
    }
    Objection reserved = new Objection.Plain(Reason.RECORD_RESERVED);
    Outcome waiting =
        new Outcome.Refused(List.of(new Refusal(0, hearing.write(0), evidence, reserved, view)));
    return new Ruling(waiting, after.equals(stored) ? List.of() : List.of(after), List.of(), null);
  }

  private Ruling renew(Ttl ttl) {
    Custody next = custody.renewed(ttl, now);
    return evidence.met().isHeldAt(now)
        ? accept(Verdict.UNCHANGED, next, next.grant()).unjournaled()
        : accept(Verdict.REVIVED, next, next.grant());
  }

  private Ruling breakOff(Duration grace) {
    Reservation.Breach breach =
        new Reservation.Breach(hearing.operator(), hearing.write(0).comment());
    Custody next = custody.broken(breach, grace, now);
    return accept(Verdict.BROKEN, next, next.lastBroken());
  }

  private Ruling release() {
    return evidence.credential() == Credential.TOKEN
        ? accept(Verdict.RELEASED, custody.ended(), null)
        : accept(Verdict.UNCHANGED, custody, null);
  }

  /** Every instance looks for lapses; whichever comes second finds nothing to do. */
  private Ruling recordLapse() {
    Custody next = custody.lapseRecorded(now);
    return next.equals(custody)
        ? accept(Verdict.UNCHANGED, custody, null).unjournaled()
        : accept(Verdict.EXPIRED, next, null);
  }

  private Ruling accept(Verdict verdict, Custody next, @Nullable Grant grant) {
    boolean released = verdict == Verdict.RELEASED;
    return hearing.accept(
        List.of(
            new Effect(
                hearing.write(0),
                evidence,
                verdict,
                stored.with(next),
                List.of(),
                released,
                grant)));
  }
}
