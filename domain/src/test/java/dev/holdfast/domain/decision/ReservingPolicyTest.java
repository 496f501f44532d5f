package dev.holdfast.domain.decision;

import static dev.holdfast.domain.decision.Office.ADA;
import static dev.holdfast.domain.decision.Office.at;
import static dev.holdfast.domain.decision.Office.limit;
import static dev.holdfast.domain.decision.Office.result;
import static dev.holdfast.domain.decision.Office.said;
import static dev.holdfast.domain.decision.Office.update;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Fence;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.Ttl;
import dev.holdfast.domain.reservation.Waiter;
import dev.holdfast.domain.write.Guard;
import dev.holdfast.domain.write.Reserving;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReservingPolicyTest {
  private final Office office = new Office();
  private final ReservationToken token = office.reserve("a");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # a's reservation | write, no token | reserve         | write with token    | renew            | release
          held              | RECORD_RESERVED | RECORD_RESERVED | SAVED               | UNCHANGED        | RELEASED
          lapsed            | SAVED           | RESERVED        | RESERVATION_EXPIRED | REVIVED          | RELEASED
          lapse recorded    | SAVED           | RESERVED        | RESERVATION_EXPIRED | REVIVED          | RELEASED
          lapsed, awaited   | SAVED           | RECORD_RESERVED | RESERVATION_EXPIRED | RESERVATION_LOST | RELEASED
          lapsed, moved on  | SAVED           | RESERVED        | RESERVATION_LOST    | RESERVATION_LOST | UNCHANGED
          released          | SAVED           | RESERVED        | RESERVATION_LOST    | RESERVATION_LOST | UNCHANGED
          taken over        | RECORD_RESERVED | RECORD_RESERVED | RESERVATION_LOST    | RESERVATION_LOST | UNCHANGED
          broken            | SAVED           | RESERVED        | RESERVATION_LOST    | RESERVATION_LOST | UNCHANGED
          in grace          | RECORD_RESERVED | RECORD_RESERVED | SAVED               | RESERVATION_LOST | RELEASED
          past grace        | SAVED           | RESERVED        | RESERVATION_LOST    | RESERVATION_LOST | RELEASED
          """)
  void eachCallMeetsEachState(
      String state, String write, String reserve, String save, String renew, String release) {
    List<Function<ReservingPolicyTest, Outcome>> calls =
        List.of(
            it -> it.office.submit("a", update(limit(9), at(it.office.version()))),
            it -> it.office.ask("a", it.office.wish(false, false)),
            it -> it.save("a", false),
            it -> it.renew(Ttl.DEFAULT),
            it -> it.office.ask("a", new Reserving.Release(it.token)));

    assertThat(calls.stream().map(call -> said(call.apply(new ReservingPolicyTest().in(state)))))
        .containsExactly(write, reserve, save, renew, release);
  }

  private ReservingPolicyTest in(String state) {
    if (state.startsWith("lapse")) {
      office.pass(ofMinutes(5).minusSeconds(1));
      if (state.endsWith("awaited")) {
        office.ask("b", office.wish(false, true));
      }
      office.pass(ofSeconds(1));
    }
    switch (state) {
      case "lapse recorded" -> office.ask("job", new Reserving.Expire());
      case "lapsed, moved on" -> office.submit("b", update(limit(1), at(1)));
      case "released" -> office.ask("a", new Reserving.Release(token));
      case "taken over" -> office.ask("a", office.wish(true, false));
      case "broken" -> breakOff(1, Duration.ZERO);
      case "in grace", "past grace" -> breakOff(1, ofSeconds(30));
      default -> {}
    }
    office.pass(state.equals("past grace") ? ofSeconds(30) : Duration.ZERO);
    return this;
  }

  @Test
  void aTokenIsNoUseToAnotherOperatorAndNeitherIsTakeOver() {
    assertThat(said(save("b", false))).isEqualTo("RESERVATION_LOST");
    assertThat(said(office.ask("b", office.wish(true, false)))).isEqualTo("RECORD_RESERVED");
  }

  @Test
  void aSaveReleasesUnlessItIsRefusedOrAsksToKeep() {
    assertThat(said(office.submit("a", update(limit(1), new Guard(new Version(5), token, false)))))
        .isEqualTo("VERSION_CONFLICT");
    assertThat(result(save("a", true)).record().occupancy().reservation()).isNotNull();
    assertThat(result(save("a", false)).record().occupancy().reservation()).isNull();
  }

  @Test
  void renewalsEndAfterEightHoursEvenThroughATakeOver() {
    Instant start = office.view(ADA).occupancy().reservation().createTime();
    for (int half = 0; half < 15; half++) {
      renew(new Ttl(Ttl.MAX));
      office.pass(ofMinutes(30));
    }
    renew(new Ttl(Ttl.MAX));
    office.pass(ofMinutes(29));

    Grant taken = result(office.ask("a", office.wish(true, false))).grant();
    office.pass(ofMinutes(1));

    assertThat(taken.reservation().expireTime()).isEqualTo(start.plus(Duration.ofHours(8)));
    assertThat(said(office.ask("a", new Reserving.Renew(taken.token(), Ttl.DEFAULT))))
        .isEqualTo("RESERVATION_LOST");
  }

  @Test
  void aBreakEndsOnlyItsFenceAndTheHolderLearnsWhyEvenAfterTheNextGrant() {
    breakOff(1, Duration.ZERO);
    office.reserve("b");

    assertThat(said(breakOff(1, Duration.ZERO))).isEqualTo("RESERVATION_LOST");
    assertThat(((Outcome.Refused) save("a", false)).first().objection())
        .isEqualTo(new Objection.Breached(new Reservation.Breach(new Operator("boss"), "because")));
  }

  @Test
  void waitersAreServedInOrderAndOnlyGrantsAreDecisions() {
    Reserving.Reserve first = office.wish(false, true);
    Reserving.Reserve second = office.wish(false, true);
    office.ask("b", first);
    office.ask("c", second);
    office.ask("a", new Reserving.Release(token));

    assertThat(said(office.ask("c", second))).isEqualTo("RECORD_RESERVED");
    assertThat(result(office.ask("b", first)).record().occupancy().waiters())
        .extracting(Waiter::ticket)
        .containsExactly(second.ticket());
    assertThat(office.verdicts())
        .containsExactly(Verdict.SAVED, Verdict.RESERVED, Verdict.RELEASED, Verdict.RESERVED);
  }

  @Test
  void aWaiterWhoStopsAskingLosesTheirPlace() {
    Reserving.Reserve patient = office.wish(false, true);
    office.ask("b", office.wish(false, true));
    office.ask("a", new Reserving.Release(token));
    office.pass(ofSeconds(2));
    assertThat(said(office.ask("c", patient))).isEqualTo("RECORD_RESERVED");

    office.pass(ofSeconds(2));

    assertThat(said(office.ask("c", patient))).isEqualTo("RESERVED");
  }

  @Test
  void theHundredAndFirstWaiterIsTurnedAway() {
    for (int waiter = 0; waiter <= 100; waiter++) {
      office.ask("b", office.wish(false, true));
    }

    assertThat(office.view(ADA).occupancy().waiters()).hasSize(100);
    assertThat(office.verdicts()).containsOnlyOnce(Verdict.LOCKED);
  }

  @Test
  void aLapseIsRecordedOnceAndNotEarly() {
    office.ask("job", new Reserving.Expire());
    assertThat(office.verdicts()).doesNotContain(Verdict.EXPIRED);

    office.pass(ofMinutes(5));
    office.ask("job", new Reserving.Expire());
    office.ask("job", new Reserving.Expire());

    assertThat(office.verdicts()).containsOnlyOnce(Verdict.EXPIRED);
  }

  private Outcome save(String operator, boolean keep) {
    Guard guard = new Guard(new Version(office.version()), token, keep);
    return office.submit(operator, update(limit(100 + (int) office.version()), guard));
  }

  private Outcome renew(Ttl ttl) {
    return office.ask("a", new Reserving.Renew(token, ttl));
  }

  private Outcome breakOff(long fence, Duration grace) {
    return office.ask("boss", new Reserving.Break(new Fence(fence), grace));
  }
}
