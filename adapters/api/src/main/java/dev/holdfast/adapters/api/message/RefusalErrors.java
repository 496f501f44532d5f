package dev.holdfast.adapters.api.message;

import com.google.rpc.ResourceInfo;
import com.google.rpc.RetryInfo;
import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.adapters.api.error.Clip;
import dev.holdfast.adapters.api.error.ErrorReason;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.write.Action;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.v1.CommitFailure;
import dev.holdfast.v1.WriteResult;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Refusals as errors. Where the detail is too large for a status, the least useful part gives way.
 */
public final class RefusalErrors {
  private final MessageCatalog catalog;

  public RefusalErrors(MessageCatalog catalog) {
    this.catalog = catalog;
  }

  /** The result of a unit's one write. */
  public Result orThrow(Outcome outcome) {
    if (outcome instanceof Outcome.Refused refused) {
      throw of(refused.first());
    }
    return ((Outcome.Accepted) outcome).first();
  }

  /** The same as an entry of a batch's reply. */
  public WriteResult result(Outcome outcome) {
    if (!(outcome instanceof Outcome.Refused refused)) {
      return Replies.result(orThrow(outcome));
    }
    Refusal refusal = refused.first();
    return WriteResult.newBuilder()
        .setName(refusal.write().name().value())
        .setVersion(refusal.evidence().actual().number())
        .setVerdict(Replies.verdict(refusal.reason().verdict()))
        .setStatus(of(refusal).status())
        .build();
  }

  private ApiError of(Refusal refusal) {
    return ApiError.firstThatFits(fullestFirst(refusal).stream());
  }

  /** The first refusal's error, and a list of all. The unit's reads come after its writes. */
  public ApiError ofCommit(Outcome.Refused refused, int writes) {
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

  private List<ApiError> fullestFirst(Refusal refusal) {
    RecordName name = refusal.write().name();
    ErrorReason reason = ErrorReason.of(refusal.reason());
    return switch (refusal.reason()) {
      case VERSION_CONFLICT -> Conflicts.fullestFirst(refusal, catalog);
      case RECORD_RESERVED -> reserved(refusal);
      case RECORD_NOT_FOUND, RECORD_DELETED, RECORD_EXISTS ->
          List.of(existence(name, refusal.detail()));
      case RECORD_BUSY ->
          List.of(reason.error(name + " is locked by another database transaction. Try again."));
      case RESERVATION_EXPIRED ->
          List.of(
              reason.precondition(
                  "Your reservation of " + name + " has lapsed. Renew it, then save again.",
                  name.value()));
      case RESERVATION_LOST -> List.of(lost(refusal));
      case RULE_VIOLATED, INVALID_FIELD, APPROVAL_REQUIRED ->
          List.of(broken(name, refusal.detail()));
      case KEY_TAKEN, RECORD_IN_USE -> List.of(held(name, (RefusalDetail.HeldBy) refusal.detail()));
      case REQUEST_ID_REUSED ->
          List.of(
              reason.badRequest(
                  "request_id", "was used for a different request, so choose a new one"));
    };
  }

  /** For a record, its parent or its revision that is not there, or that already is. */
  public ApiError existence(RecordName asked, RefusalDetail detail) {
    RecordName name = detail instanceof RefusalDetail.ParentMissing it ? it.parent() : asked;
    String problem =
        detail instanceof RefusalDetail.RevisionMissing it
            ? "has no revision " + it.which() + ". ListRevisions shows those that it has."
            : switch (detail.reason()) {
              case RECORD_DELETED -> "is deleted. Restore brings it back.";
              case RECORD_EXISTS ->
                  "exists, or once did. Update it with its version, or choose another id.";
              default -> "does not exist. Check the name.";
            };
    return ErrorReason.of(detail.reason()).error(name + " " + problem, resource(name));
  }

  private ResourceInfo resource(RecordName name) {
    return ResourceInfo.newBuilder()
        .setResourceType(catalog.of(name).type().getFullName())
        .setResourceName(name.value())
        .build();
  }

  /** The caller may have no right to read a record of another kind, so it learns only the kind. */
  private ApiError held(RecordName name, RefusalDetail.HeldBy held) {
    String fields = String.join(", ", held.index().paths());
    return held.reason() == RefusalReason.KEY_TAKEN
        ? ErrorReason.KEY_TAKEN.error(
            held.other()
                + " has the same "
                + fields
                + " as "
                + name
                + " would. Choose another, or change that record first.",
            resource(held.other()))
        : ErrorReason.RECORD_IN_USE.precondition(
            name
                + " cannot be deleted while a record of "
                + held.index().pattern()
                + " refers to it, by "
                + fields
                + ".",
            name.value());
  }

  private ApiError broken(RecordName name, RefusalDetail detail) {
    if (detail instanceof RefusalDetail.TotalBroken total) {
      String what = total.violation().description();
      return ErrorReason.RULE_VIOLATED.precondition(
          "Change the edit of " + name + ", for the sake of " + total.owner() + ": " + what + ".",
          total.owner().value(),
          total.violation().subject(),
          what);
    }
    Violation violation = ((RefusalDetail.RuleBroken) detail).violation();
    String what = violation.description();
    String advice =
        violation.type() == Violation.Type.APPROVAL
            ? "A second person must approve the edit of "
            : "Change the edit of ";
    return violation.type() == Violation.Type.FIELD
        ? ErrorReason.INVALID_FIELD.badRequest(
            catalog.of(name).noun()
                + (violation.subject().isEmpty() ? "" : ".")
                + violation.subject(),
            what)
        : ErrorReason.of(detail.reason())
            .precondition(
                advice + name + ": " + what + ".", name.value(), violation.subject(), what);
  }

  private static ApiError lost(Refusal refusal) {
    RecordName name = refusal.write().name();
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
      return ErrorReason.RESERVATION_LOST.precondition(
          broken + Clip.to(200, breach.comment()) + ". " + advice,
          name.value(),
          "RESERVATION_BROKEN",
          broken + breach.comment());
    }
    String sentence =
        refusal.evidence().action() == Action.BREAK
            ? "The reservation of %s with that fence has ended. Read the record for any newer one."
            : "That reservation of %s has ended, or is not yours to use or renew. Reserve the record again.";
    return ErrorReason.RESERVATION_LOST.precondition(sentence.formatted(name), name.value());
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
                ErrorReason.RECORD_RESERVED.error(
                    sentence + " Try later, or queue for it with Reserve and wait.", detail, retry))
        .toList();
  }
}
