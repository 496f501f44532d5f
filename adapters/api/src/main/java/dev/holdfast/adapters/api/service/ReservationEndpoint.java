package dev.holdfast.adapters.api.service;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Empty;
import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.pessimistic.Reserver;
import dev.holdfast.application.query.RecordReader;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Text;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Fence;
import dev.holdfast.domain.reservation.Occupancy;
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

  private final Exchanges exchanges;
  private final Reserver reserver;
  private final RecordReader reader;

  ReservationEndpoint(Exchanges exchanges, Reserver reserver, RecordReader reader) {
    this.exchanges = exchanges;
    this.reserver = reserver;
    this.reader = reader;
  }

  @Override
  public void reserve(ReserveRequest request, StreamObserver<ReserveResponse> reply) {
    exchanges.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          Form form = new Form();
          var name = form.anyName("name", request.getName());
          var ttl = ttl(request.hasTtl(), request.getTtl(), form);
          var purpose =
              form.read("purpose", () -> Text.upTo(MAX_PURPOSE_LENGTH, request.getPurpose()));
          var seen = form.read("version", () -> new Version(request.getVersion()));
          var wait = form.read("wait", () -> upTo(Reserver.MAX_WAIT, request.getWait()));
          var origin = call.origin(request, form);
          form.check();
          call.changesAs(origin.get());
          Reserver.Terms terms =
              new Reserver.Terms(
                  ttl.get(), purpose.get(), seen.get(), request.getTakeOver(), wait.get());
          return reserver
              .reserve(origin.get(), name.get(), terms, call)
              .thenApply(Refusals::orThrow)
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
    exchanges.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          Form form = new Form();
          var name = form.anyName("name", request.getName());
          var token = form.read("token", () -> WriteRequests.token(request.getToken()));
          var ttl = ttl(request.hasTtl(), request.getTtl(), form);
          form.check();
          return reserver
              .renew(call.origin(), name.get(), token.get(), ttl.get(), call)
              .thenApply(outcome -> reservation(Refusals.orThrow(outcome)));
        });
  }

  @Override
  public void release(ReleaseRequest request, StreamObserver<Empty> reply) {
    exchanges.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          Form form = new Form();
          var name = form.anyName("name", request.getName());
          var token = form.read("token", () -> WriteRequests.token(request.getToken()));
          form.check();
          return reserver
              .release(call.origin(), name.get(), token.get(), call)
              .thenApply(Refusals::orThrow)
              .thenApply(released -> Empty.getDefaultInstance());
        });
  }

  @Override
  public void break_(BreakRequest request, StreamObserver<dev.holdfast.v1.Reservation> reply) {
    exchanges.unary(
        Scope.SUPERVISE,
        request,
        reply,
        call -> {
          Form form = new Form();
          var name = form.anyName("name", request.getName());
          form.require(
              request.getFence() > 0, "fence", "is required: send that of the reservation to end");
          var comment =
              form.read(
                  "comment", () -> Text.required(Write.MAX_COMMENT_LENGTH, request.getComment()));
          var grace = form.read("grace", () -> upTo(Ttl.MAX, request.getGrace()));
          form.check();
          call.changesAs(call.origin());
          Reserving.Break intent = new Reserving.Break(new Fence(request.getFence()), grace.get());
          return reserver
              .breakOff(call.origin(), name.get(), intent, comment.get(), call)
              .thenApply(outcome -> reservation(Refusals.orThrow(outcome)));
        });
  }

  @Override
  public void listReservations(
      ListReservationsRequest request, StreamObserver<ListReservationsResponse> reply) {
    exchanges.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          Form form = new Form();
          var holder = form.optional("holder", request.getHolder(), Operator::new);
          Paging paging = new Paging(exchanges, request, form);
          form.check();
          return reader
              .reserved(holder.get().orElse(null), paging.request(), call)
              .thenApply(
                  page ->
                      paging.reply(
                          page,
                          record ->
                              Replies.reservation(record.revision().name(), record.occupancy()),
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
        new Occupancy(requireNonNull(result.grant()).reservation(), record.occupancy().waiters()));
  }

  private static Supplier<Ttl> ttl(boolean given, com.google.protobuf.Duration ttl, Form form) {
    return form.read("ttl", () -> given ? new Ttl(WellKnown.duration(ttl)) : Ttl.DEFAULT);
  }

  private static Duration upTo(Duration limit, com.google.protobuf.Duration message) {
    Duration duration = WellKnown.duration(message);
    if (duration.compareTo(limit) > 0) {
      throw new InvalidValueException("must be at most " + limit.toMinutes() + " minutes");
    }
    return duration;
  }
}
