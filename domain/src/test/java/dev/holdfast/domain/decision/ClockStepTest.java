package dev.holdfast.domain.decision;

import static dev.holdfast.domain.decision.Office.ADA;
import static dev.holdfast.domain.decision.Office.at;
import static dev.holdfast.domain.decision.Office.limit;
import static dev.holdfast.domain.decision.Office.said;
import static dev.holdfast.domain.decision.Office.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Guard;
import dev.holdfast.domain.write.Reserving;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The database's clock steps back, as when it is corrected. */
class ClockStepTest {
  private final Office office = new Office();

  @Test
  void aLapseThatIsInTheJournalStaysALapse() {
    ReservationToken token = office.reserve("alice");
    office.pass(Duration.ofMinutes(6));
    assertThat(said(office.ask("job", new Reserving.Expire()))).isEqualTo("EXPIRED");

    office.pass(Duration.ofMinutes(-5));

    assertThat(office.view(ADA).occupancy().isVacant()).isTrue();
    assertThat(
            said(office.submit("alice", update(limit(1), new Guard(Version.FIRST, token, false)))))
        .isEqualTo("RESERVATION_EXPIRED");
    assertThat(said(office.submit("bob", update(limit(2), at(1))))).isEqualTo("SAVED");
  }

  @Test
  void aDeadWaiterDoesNotComeBack() {
    ReservationToken token = office.reserve("alice");
    office.ask("bob", office.wish(false, true));
    office.ask("alice", new Reserving.Release(token));

    office.pass(Duration.ofHours(-1));

    assertThat(said(office.ask("carol", office.wish(false, false)))).isEqualTo("RESERVED");
  }
}
