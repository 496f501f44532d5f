package dev.holdfast.adapters.api.service;

import com.google.rpc.BadRequest;
import com.google.rpc.Code;
import com.google.rpc.PreconditionFailure;
import com.google.rpc.ResourceInfo;
import dev.holdfast.application.port.OutageException.Outage;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Violation;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The errors that need no more than their arguments. Each stays within a status's room. */
final class Errors {
  private Errors() {}

  static ApiError invalid(String reason, List<BadRequest.FieldViolation> violations) {
    List<BadRequest.FieldViolation> distinct = violations.stream().distinct().toList();
    String sentence =
        distinct.stream()
            .map(violation -> violation.getField() + " " + violation.getDescription())
            .collect(Collectors.joining("; ", "Correct the request: ", "."));
    return ApiError.firstThatFits(
        Stream.iterate(distinct.size(), count -> count > 0, count -> count - 1)
            .map(count -> BadRequest.newBuilder().addAllFieldViolations(distinct.subList(0, count)))
            .map(detail -> ApiError.of(Code.INVALID_ARGUMENT, reason, sentence, detail.build())));
  }

  static ApiError invalid(String reason, String field, String problem) {
    return invalid(
        reason,
        List.of(
            BadRequest.FieldViolation.newBuilder()
                .setField(field)
                .setDescription(problem)
                .build()));
  }

  static ApiError notFound(RecordName name) {
    return resource(
        Code.NOT_FOUND, RefusalReason.RECORD_NOT_FOUND, name, "does not exist. Check the name.");
  }

  static ApiError deleted(RecordName name) {
    return resource(
        Code.NOT_FOUND, RefusalReason.RECORD_DELETED, name, "is deleted. Restore brings it back.");
  }

  static ApiError exists(RecordName name) {
    return resource(
        Code.ALREADY_EXISTS,
        RefusalReason.RECORD_EXISTS,
        name,
        "exists, or once did. Update it with its version, or choose another id.");
  }

  static ApiError noRevision(RecordName name, String point) {
    return resource(
        Code.NOT_FOUND,
        RefusalReason.RECORD_NOT_FOUND,
        name,
        "has no revision " + point + ". ListRevisions shows those that it has.");
  }

  static ApiError precondition(String reason, String subject, String sentence) {
    return precondition(reason, subject, sentence, Violation.ofRule(reason, sentence));
  }

  static ApiError precondition(String reason, String subject, String sentence, Violation detail) {
    PreconditionFailure.Builder failure = PreconditionFailure.newBuilder();
    failure
        .addViolationsBuilder()
        .setType(detail.subject())
        .setSubject(subject)
        .setDescription(Clip.to(2_000, detail.description()));
    return ApiError.of(Code.FAILED_PRECONDITION, reason, sentence, failure.build());
  }

  static ApiError outage(Outage outage, boolean safeToResend) {
    String reason = outage.name();
    String unknown =
        "The database was lost in mid-commit, so this may or may not have been saved. ";
    return switch (outage) {
      case OVERLOADED -> ApiError.overloaded();
      case SHUTTING_DOWN ->
          ApiError.unavailable(reason, "This instance is stopping. Call again to reach another.");
      case DATABASE_UNAVAILABLE ->
          ApiError.unavailable(
              reason, "The database does not answer. Nothing was done; try again.");
      case DATABASE_FULL ->
          ApiError.unavailable(
              reason, "The database's disk is full. Nothing was done; try again once it has room.");
      case OUTCOME_UNKNOWN ->
          safeToResend
              ? ApiError.unavailable(reason, unknown + "Send the same request again to find out.")
              : ApiError.of(
                  Code.UNKNOWN,
                  reason,
                  unknown + "Read the record to find out. A request_id would make a resend safe.");
    };
  }

  private static ApiError resource(
      Code code, RefusalReason reason, RecordName name, String predicate) {
    String type = Endpoints.messagesOf(name).prototype().getDescriptorForType().getFullName();
    return ApiError.of(
        code,
        reason.name(),
        name + " " + predicate,
        ResourceInfo.newBuilder().setResourceType(type).setResourceName(name.value()).build());
  }
}
