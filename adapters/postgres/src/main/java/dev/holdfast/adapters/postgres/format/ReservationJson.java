package dev.holdfast.adapters.postgres.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.holdfast.domain.journal.Evidence;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Fence;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationState;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.reservation.Waiter;
import dev.holdfast.domain.write.Action;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reservations as the JSON columns have them. The records here spell the stored keys, so that
 * renaming a domain type's field cannot change them. A column is null when there is nothing to say.
 */
public final class ReservationJson {
  /** Each of the three columns uses some of these keys. */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  private record Column(
      @Nullable List<WaiterJson> waiters,
      @Nullable GrantJson grant,
      @JsonProperty("last_broken") @Nullable GrantJson lastBroken,
      @Nullable GrantJson reservation,
      @Nullable Credential credential,
      boolean deleted,
      boolean merge) {

    static Column of(
        ReservationView view, @Nullable Credential credential, boolean deleted, boolean merge) {
      Reservation held = view.reservation();
      return new Column(
          WaiterJson.of(view.waiters()),
          null,
          null,
          held == null ? null : GrantJson.of(held, null, false),
          credential,
          deleted,
          merge);
    }

    List<Waiter> queue() {
      return waiters == null ? List.of() : waiters.stream().map(WaiterJson::waiter).toList();
    }

    ReservationView view() {
      return new ReservationView(reservation == null ? null : reservation.reservation(), queue());
    }
  }

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record GrantJson(
      String holder,
      String purpose,
      @JsonProperty("create_micros") long create,
      @JsonProperty("expire_micros") long expire,
      long fence,
      @JsonProperty("broken_by") @Nullable String brokenBy,
      @JsonProperty("break_comment") @Nullable String breakComment,
      @Nullable String token,
      @JsonProperty("lapse_recorded") boolean lapseRecorded) {

    static @Nullable GrantJson of(@Nullable Grant grant) {
      return grant == null
          ? null
          : of(grant.reservation(), grant.token().value(), grant.lapseRecorded());
    }

    static GrantJson of(Reservation held, @Nullable String token, boolean lapseRecorded) {
      Reservation.Breach breach = held.breach();
      return new GrantJson(
          held.holder().name(),
          held.purpose(),
          Micros.of(held.createTime()),
          Micros.of(held.expireTime()),
          held.fence().number(),
          breach == null ? null : breach.by().name(),
          breach == null ? null : breach.comment(),
          token,
          lapseRecorded);
    }

    static @Nullable Grant grant(@Nullable GrantJson json) {
      return json == null
          ? null
          : new Grant(
              json.reservation(),
              new ReservationToken(requireNonNull(json.token)),
              json.lapseRecorded);
    }

    Reservation reservation() {
      return new Reservation(
          new Operator(holder),
          requireNonNull(purpose),
          Micros.toInstant(create),
          Micros.toInstant(expire),
          new Fence(fence),
          brokenBy == null
              ? null
              : new Reservation.Breach(new Operator(brokenBy), requireNonNull(breakComment)));
    }
  }

  private record WaiterJson(
      UUID ticket,
      String operator,
      @JsonProperty("since_micros") long since,
      @JsonProperty("until_micros") long until) {
    static @Nullable List<WaiterJson> of(List<Waiter> queue) {
      return queue.isEmpty()
          ? null
          : queue.stream()
              .map(
                  w ->
                      new WaiterJson(
                          w.ticket(),
                          w.operator().name(),
                          Micros.of(w.since()),
                          Micros.of(w.until())))
              .toList();
    }

    Waiter waiter() {
      return new Waiter(
          ticket, new Operator(operator), Micros.toInstant(since), Micros.toInstant(until));
    }
  }

  private static final Column EMPTY = new Column(null, null, null, null, null, false, false);

  private ReservationJson() {}

  public static @Nullable String write(ReservationState state) {
    return write(
        new Column(
            WaiterJson.of(state.waiters()),
            GrantJson.of(state.grant()),
            GrantJson.of(state.lastBroken()),
            null,
            null,
            false,
            false));
  }

  public static @Nullable String write(ReservationView view) {
    return write(Column.of(view, null, false, false));
  }

  /** The evidence that most decisions do not have, and that so shares one column. */
  public static @Nullable String write(Evidence evidence) {
    Column column =
        Column.of(
            evidence.reservationBefore(),
            evidence.credential(),
            evidence.deleted(),
            evidence.merge());
    return column.equals(Column.of(ReservationView.VACANT, Credential.NONE, false, false))
        ? null
        : write(column);
  }

  static ReservationState state(Fence fence, @Nullable String text) {
    Column column = read(text);
    return new ReservationState(
        fence,
        GrantJson.grant(column.grant()),
        GrantJson.grant(column.lastBroken()),
        column.queue());
  }

  static ReservationView view(@Nullable String text) {
    return read(text).view();
  }

  static Evidence evidence(
      Action action, Version expected, Version actual, Instant time, @Nullable String text) {
    Column rest = read(text);
    return new Evidence(
        action,
        expected,
        actual,
        rest.deleted(),
        rest.view(),
        requireNonNullElse(rest.credential(), Credential.NONE),
        rest.merge(),
        time);
  }

  private static @Nullable String write(Column column) {
    return column.equals(EMPTY) ? null : StoredJson.write(column);
  }

  private static Column read(@Nullable String text) {
    return text == null ? EMPTY : StoredJson.read(text, Column.class);
  }
}
