package dev.holdfast.adapters.api.service;

import com.google.rpc.Code;
import com.google.rpc.RetryInfo;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Violation;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.write.Action;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.v1.CommitFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Refusals as errors. Where the detail is too large for a status, the least useful part gives way.
 */
final class RefusalErrors {
  private RefusalErrors() {}

  /** The result of a unit's one write. */
  static Result orThrow(Outcome outcome) {
    if (outcome instanceof Outcome.Refused refused) {
      throw of(refused.first());
    }
    return ((Outcome.Accepted) outcome).first();
  }

  static ApiError of(Refusal refusal) {
    return ApiError.firstThatFits(fullestFirst(refusal).stream());
  }

  /** The first refusal's error, and a list of all. The unit's reads come after its writes. */
  static ApiError ofCommit(Outcome.Refused refused, int writes) {
    List<CommitFailure.Failure> failures = new ArrayList<>();
    for (Refusal refusal : refused.refusals()) {
      boolean read = refusal.index() >= writes;
      failures.add(
          CommitFailure.Failure.newBuilder()
              .setIndex(read ? refusal.index() - writes : refusal.index())
              .setRead(read)
              .setReason(refusal.reason().name())
              .build());
    }
    List<ApiError> errors = fullestFirst(refused.first());
    return ApiError.firstThatFits(
        Stream.iterate(failures.size(), count -> count > 0, count -> count * 3 / 4)
            .map(
                count ->
                    CommitFailure.newBuilder()
                        .addAllFailures(failures.subList(0, count))
                        .setTruncated(count < failures.size())
                        .build())
            .flatMap(list -> errors.stream().map(error -> error.with(list))));
  }

  private static List<ApiError> fullestFirst(Refusal refusal) {
    RecordName name = refusal.write().name();
    RefusalDetail detail = refusal.detail();
    RecordName missing = detail instanceof RefusalDetail.ParentMissing it ? it.parent() : name;
    String reason = refusal.reason().name();
    return switch (refusal.reason()) {
      case VERSION_CONFLICT -> Conflicts.fullestFirst(refusal);
      case RECORD_RESERVED -> reserved(refusal);
      case RECORD_NOT_FOUND ->
          List.of(
              detail instanceof RefusalDetail.RevisionMissing it
                  ? Errors.noRevision(name, it.version().toString())
                  : Errors.notFound(missing));
      case RECORD_DELETED -> List.of(Errors.deleted(missing));
      case RECORD_EXISTS -> List.of(Errors.exists(name));
      case RECORD_BUSY ->
          List.of(
              ApiError.unavailable(
                  reason, name + " is locked by another database transaction. Try again."));
      case RESERVATION_EXPIRED ->
          List.of(
              Errors.precondition(
                  reason,
                  name.value(),
                  "Your reservation of " + name + " has lapsed. Renew it, then save again."));
      case RESERVATION_LOST -> List.of(lost(refusal));
      case RULE_VIOLATED -> {
        Violation violation = ((RefusalDetail.RuleBroken) detail).violation();
        String sentence = "Change the edit of " + name + ": " + violation.description() + ".";
        yield List.of(Errors.precondition(reason, name.value(), sentence, violation));
      }
      case INVALID_FIELD -> {
        Violation violation = ((RefusalDetail.RuleBroken) detail).violation();
        String field = Endpoints.messagesOf(name).noun() + "." + violation.subject();
        yield List.of(Errors.invalid(reason, field, violation.description()));
      }
      case REQUEST_ID_REUSED ->
          List.of(
              Errors.invalid(
                  reason, "request_id", "was used for a different request, so choose a new one"));
    };
  }

  private static ApiError lost(Refusal refusal) {
    RecordName name = refusal.write().name();
    String reason = refusal.reason().name();
    if (refusal.detail() instanceof RefusalDetail.Breached breached) {
      Reservation.Breach breach = breached.breach();
      String broken = "Your reservation of " + name + " was broken by " + breach.by() + ": ";
      Evidence evidence = refusal.evidence();
      Reservation own =
          evidence.credential() == Credential.TOKEN
              ? evidence.reservationBefore().inForceAt(evidence.time()).reservation()
              : null;
      String advice =
          own == null
              ? "Reserve the record again."
              : "You can still save until "
                  + own.expireTime().truncatedTo(ChronoUnit.SECONDS)
                  + ", but not renew.";
      return Errors.precondition(
          reason,
          name.value(),
          broken + Clip.to(200, breach.comment()) + ". " + advice,
          Violation.ofRule("RESERVATION_BROKEN", broken + breach.comment()));
    }
    return Errors.precondition(
        reason,
        name.value(),
        refusal.evidence().action() == Action.BREAK
            ? "The reservation of "
                + name
                + " with that fence has ended. Read the record for any newer one."
            : "That reservation of "
                + name
                + " has ended, or is not yours to use or renew. Reserve the record again.");
  }

  private static List<ApiError> reserved(Refusal refusal) {
    RecordName name = refusal.write().name();
    Instant now = refusal.evidence().time();
    ReservationView met = refusal.evidence().reservationBefore().inForceAt(now);
    if (refusal.write().intent() instanceof Reserving.Reserve reserve) {
      met = met.without(reserve.ticket());
    }
    Reservation held = met.reservation();
    String sentence =
        held == null
            ? name + " is passing to " + met.waiters().get(0).operator() + ", who waited for it."
            : name
                + " is reserved by "
                + held.holder()
                + " until "
                + held.expireTime().truncatedTo(ChronoUnit.SECONDS)
                + ".";
    Duration delay =
        held == null ? Duration.ofSeconds(1) : Duration.between(now, held.expireTime());
    RetryInfo retry = RetryInfo.newBuilder().setRetryDelay(WellKnown.message(delay)).build();
    var full = Replies.reservation(name, met);
    var few =
        full.toBuilder()
            .clearWaiters()
            .addAllWaiters(full.getWaitersList().stream().limit(10).toList());
    return Stream.of(
            full,
            few.build(),
            few.clearWaiters().clearBreakComment().build(),
            few.clearPurpose().clearBrokenBy().build())
        .map(
            detail ->
                ApiError.of(
                    Code.FAILED_PRECONDITION,
                    refusal.reason().name(),
                    sentence + " Try later, or queue for it with Reserve and wait.",
                    detail,
                    retry))
        .toList();
  }
}
