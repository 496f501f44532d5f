package dev.holdfast.domain.decision;

import static dev.holdfast.domain.decision.PolicyFixture.ADA;
import static dev.holdfast.domain.decision.PolicyFixture.at;
import static dev.holdfast.domain.decision.PolicyFixture.limit;
import static dev.holdfast.domain.decision.PolicyFixture.said;
import static dev.holdfast.domain.decision.PolicyFixture.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.Reserving;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The database's clock steps back, as when it is corrected. */
class ClockStepTest {
  private final PolicyFixture fixture = new PolicyFixture();

  @Test
  void aLapseThatIsInTheJournalStaysALapse() {
    ReservationToken token = fixture.reserve("alice");
    fixture.pass(Duration.ofMinutes(6));
    assertThat(said(fixture.ask("job", new Reserving.Expire()))).isEqualTo("EXPIRED");

    fixture.pass(Duration.ofMinutes(-5));

    assertThat(fixture.view(ADA).reservationView().isVacant()).isTrue();
    assertThat(
            said(
                fixture.submit(
                    "alice", update(limit(1), new Precondition(Version.FIRST, token, false)))))
        .isEqualTo("RESERVATION_EXPIRED");
    assertThat(said(fixture.submit("bob", update(limit(2), at(1))))).isEqualTo("SAVED");
  }

  @Test
  void aDeadWaiterDoesNotComeBack() {
    ReservationToken token = fixture.reserve("alice");
    fixture.ask("bob", fixture.wish(false, true));
    fixture.ask("alice", new Reserving.Release(token));

    fixture.pass(Duration.ofHours(-1));

    assertThat(said(fixture.ask("carol", fixture.wish(false, false)))).isEqualTo("RESERVED");
  }
}
