package dev.holdfast.adapters.postgres.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.reservation.Credential;
import dev.holdfast.domain.reservation.Fence;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationState;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.reservation.Waiter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reservations as the JSON columns have them. The keys are spelt out, so that renaming a Java field
 * cannot change what is stored. A column is null when there is nothing to say.
 */
public final class ReservationJson {
  private ReservationJson() {}

  public static @Nullable String write(ReservationState reservationState) {
    if (reservationState.grant() == null
        && reservationState.lastBroken() == null
        && reservationState.waiters().isEmpty()) {
      return null;
    }
    ObjectNode json = withWaiters(reservationState.waiters());
    json.set("grant", node(reservationState.grant()));
    json.set("last_broken", node(reservationState.lastBroken()));
    return StoredJson.write(json);
  }

  static ReservationState reservationState(Fence fence, @Nullable String text) {
    if (text == null) {
      return new ReservationState(fence, null, null, List.of());
    }
    JsonNode json = StoredJson.tree(text);
    return new ReservationState(
        fence, grant(json.path("grant")), grant(json.path("last_broken")), waiters(json));
  }

  public static @Nullable String write(ReservationView reservationView) {
    return reservationView.isVacant() ? null : StoredJson.write(node(reservationView));
  }

  static ReservationView reservationView(@Nullable String text) {
    return text == null ? ReservationView.VACANT : reservationView(StoredJson.tree(text));
  }

  public static @Nullable String write(ExtraEvidence circumstances) {
    return circumstances.equals(ExtraEvidence.PLAIN)
        ? null
        : StoredJson.write(
            node(circumstances.reservationBefore())
                .put("credential", circumstances.credential().name())
                .put("deleted", circumstances.deleted())
                .put("merge", circumstances.merge()));
  }

  static ExtraEvidence circumstances(@Nullable String text) {
    if (text == null) {
      return ExtraEvidence.PLAIN;
    }
    JsonNode json = StoredJson.tree(text);
    return new ExtraEvidence(
        reservationView(json),
        Credential.valueOf(json.path("credential").asText()),
        json.path("deleted").asBoolean(),
        json.path("merge").asBoolean());
  }

  private static ObjectNode node(ReservationView reservationView) {
    Reservation reservation = reservationView.reservation();
    return withWaiters(reservationView.waiters())
        .set("reservation", reservation == null ? null : node(reservation));
  }

  private static ReservationView reservationView(JsonNode json) {
    JsonNode reservation = json.path("reservation");
    return new ReservationView(
        reservation.isObject() ? reservation(reservation) : null, waiters(json));
  }

  private static @Nullable ObjectNode node(@Nullable Grant grant) {
    return grant == null
        ? null
        : node(grant.reservation())
            .put("token", grant.token().value())
            .put("lapse_recorded", grant.lapseRecorded());
  }

  private static @Nullable Grant grant(JsonNode json) {
    return json.isObject()
        ? new Grant(
            reservation(json),
            new ReservationToken(json.path("token").asText()),
            json.path("lapse_recorded").asBoolean())
        : null;
  }

  private static ObjectNode node(Reservation reservation) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("holder", reservation.holder().name())
            .put("purpose", reservation.purpose())
            .put("create_micros", Micros.of(reservation.createTime()))
            .put("expire_micros", Micros.of(reservation.expireTime()))
            .put("fence", reservation.fence().number());
    Reservation.Breach breach = reservation.breach();
    return breach == null
        ? json
        : json.put("broken_by", breach.by().name()).put("break_comment", breach.comment());
  }

  private static Reservation reservation(JsonNode json) {
    return new Reservation(
        operator(json, "holder"),
        json.path("purpose").asText(),
        time(json, "create_micros"),
        time(json, "expire_micros"),
        new Fence(json.path("fence").asLong()),
        json.has("broken_by")
            ? new Reservation.Breach(
                operator(json, "broken_by"), json.path("break_comment").asText())
            : null);
  }

  private static ObjectNode withWaiters(List<Waiter> waiters) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (Waiter waiter : waiters) {
      json.withArray("waiters")
          .addObject()
          .put("ticket", waiter.ticket().toString())
          .put("operator", waiter.operator().name())
          .put("since_micros", Micros.of(waiter.since()))
          .put("until_micros", Micros.of(waiter.until()));
    }
    return json;
  }

  private static List<Waiter> waiters(JsonNode json) {
    List<Waiter> waiters = new ArrayList<>();
    for (JsonNode waiter : json.path("waiters")) {
      waiters.add(
          new Waiter(
              UUID.fromString(waiter.path("ticket").asText()),
              operator(waiter, "operator"),
              time(waiter, "since_micros"),
              time(waiter, "until_micros")));
    }
    return List.copyOf(waiters);
  }

  private static Operator operator(JsonNode json, String key) {
    return new Operator(json.path(key).asText());
  }

  private static Instant time(JsonNode json, String key) {
    return Micros.toInstant(json.path(key).asLong());
  }
}
