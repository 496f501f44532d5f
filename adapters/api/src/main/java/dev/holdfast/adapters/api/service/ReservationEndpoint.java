package dev.holdfast.adapters.api.service;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Empty;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.pessimistic.PessimisticEditing;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Text;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Fence;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.reservation.Ttl;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.Write;
import dev.holdfast.v1.BreakRequest;
import dev.holdfast.v1.ListReservationsRequest;
import dev.holdfast.v1.ListReservationsResponse;
import dev.holdfast.v1.ReleaseRequest;
import dev.holdfast.v1.RenewRequest;
import dev.holdfast.v1.ReservationServiceGrpc;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.ReserveResponse;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.function.Supplier;

/** ReservationService. */
final class ReservationEndpoint extends ReservationServiceGrpc.ReservationServiceImplBase {
  private static final int MAX_PURPOSE_LENGTH = 256;

  private final GrpcCalls calls;
  private final PessimisticEditing pessimistic;
  private final RecordQueries reader;

  ReservationEndpoint(GrpcCalls calls, PessimisticEditing pessimistic, RecordQueries reader) {
    this.calls = calls;
    this.pessimistic = pessimistic;
    this.reader = reader;
  }

  @Override
  public void reserve(ReserveRequest request, StreamObserver<ReserveResponse> reply) {
    calls.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = validator.anyName("name", request.getName());
          var ttl = ttl(request.hasTtl(), request.getTtl(), validator);
          var purpose =
              validator.read("purpose", () -> Text.upTo(MAX_PURPOSE_LENGTH, request.getPurpose()));
          var seen = validator.read("version", () -> new Version(request.getVersion()));
          var wait =
              validator.read("wait", () -> upTo(PessimisticEditing.MAX_WAIT, request.getWait()));
          var origin = call.origin(request, validator);
          validator.check();
          call.changesAs(origin.get());
          PessimisticEditing.Terms terms =
              new PessimisticEditing.Terms(
                  ttl.get(), purpose.get(), seen.get(), request.getTakeOver(), wait.get());
          return pessimistic
              .reserve(origin.get(), name.get(), terms, call)
              .thenApply(RefusalErrors::orThrow)
              .thenApply(
                  result ->
                      ReserveResponse.newBuilder()
                          .setReservation(reservation(result))
                          .setToken(requireNonNull(result.grant()).token().value())
                          .setRecord(Replies.record(result.record()))
                          .build());
        });
  }

  @Override
  public void renew(RenewRequest request, StreamObserver<dev.holdfast.v1.Reservation> reply) {
    calls.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = validator.anyName("name", request.getName());
          var token = validator.read("token", () -> WriteRequests.token(request.getToken()));
          var ttl = ttl(request.hasTtl(), request.getTtl(), validator);
          validator.check();
          return pessimistic
              .renew(call.origin(), name.get(), token.get(), ttl.get(), call)
              .thenApply(outcome -> reservation(RefusalErrors.orThrow(outcome)));
        });
  }

  @Override
  public void release(ReleaseRequest request, StreamObserver<Empty> reply) {
    calls.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = validator.anyName("name", request.getName());
          var token = validator.read("token", () -> WriteRequests.token(request.getToken()));
          validator.check();
          return pessimistic
              .release(call.origin(), name.get(), token.get(), call)
              .thenApply(RefusalErrors::orThrow)
              .thenApply(released -> Empty.getDefaultInstance());
        });
  }

  @Override
  public void break_(BreakRequest request, StreamObserver<dev.holdfast.v1.Reservation> reply) {
    calls.unary(
        Scope.SUPERVISE,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var name = validator.anyName("name", request.getName());
          validator.require(
              request.getFence() > 0, "fence", "is required: send that of the reservation to end");
          var comment =
              validator.read(
                  "comment", () -> Text.required(Write.MAX_COMMENT_LENGTH, request.getComment()));
          var grace = validator.read("grace", () -> upTo(Ttl.MAX, request.getGrace()));
          validator.check();
          call.changesAs(call.origin());
          Reserving.Break intent = new Reserving.Break(new Fence(request.getFence()), grace.get());
          return pessimistic
              .breakOff(call.origin(), name.get(), intent, comment.get(), call)
              .thenApply(outcome -> reservation(RefusalErrors.orThrow(outcome)));
        });
  }

  @Override
  public void listReservations(
      ListReservationsRequest request, StreamObserver<ListReservationsResponse> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var holder = validator.optional("holder", request.getHolder(), Operator::new);
          Paging paging = new Paging(calls, request, validator);
          validator.check();
          return reader
              .reserved(holder.get().orElse(null), paging.request(), call)
              .thenApply(
                  page ->
                      paging.reply(
                          page,
                          record ->
                              Replies.reservation(
                                  record.revision().name(), record.reservationView()),
                          (items, next) ->
                              ListReservationsResponse.newBuilder()
                                  .addAllReservations(items)
                                  .setNextPageToken(next)
                                  .build()));
        });
  }

  private static dev.holdfast.v1.Reservation reservation(Result result) {
    RecordView record = result.record();
    return Replies.reservation(
        record.revision().name(),
        new ReservationView(
            requireNonNull(result.grant()).reservation(), record.reservationView().waiters()));
  }

  private static Supplier<Ttl> ttl(
      boolean given, com.google.protobuf.Duration ttl, RequestValidator validator) {
    return validator.read("ttl", () -> given ? new Ttl(WellKnown.duration(ttl)) : Ttl.DEFAULT);
  }

  private static Duration upTo(Duration limit, com.google.protobuf.Duration message) {
    Duration duration = WellKnown.duration(message);
    if (duration.compareTo(limit) > 0) {
      throw new InvalidValueException("must be at most " + limit.toMinutes() + " minutes");
    }
    return duration;
  }
}
