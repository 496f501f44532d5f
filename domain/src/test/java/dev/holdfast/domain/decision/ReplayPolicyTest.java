package dev.holdfast.domain.decision;

import static dev.holdfast.domain.decision.PolicyFixture.ADA;
import static dev.holdfast.domain.decision.PolicyFixture.at;
import static dev.holdfast.domain.decision.PolicyFixture.limit;
import static dev.holdfast.domain.decision.PolicyFixture.origin;
import static dev.holdfast.domain.decision.PolicyFixture.result;
import static dev.holdfast.domain.decision.PolicyFixture.said;
import static dev.holdfast.domain.decision.PolicyFixture.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Grant;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Fingerprint;
import dev.holdfast.domain.write.Intent;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayPolicyTest {
  private final PolicyFixture fixture = new PolicyFixture();

  private Outcome send(String operator, Write write) {
    return fixture.submit(new UnitOfWork(origin(operator).withRequestId("r-1"), write));
  }

  @Test
  void aRetryGetsTheFirstSuccessThoughTheRecordHasMovedOn() {
    Result first = result(send("a", update(limit(200), at(1))));
    fixture.submit("b", update(limit(300), at(2)));

    Result again = result(send("a", update(limit(200), at(1))));

    assertThat(again.verdict()).isEqualTo(Verdict.REPLAYED);
    assertThat(again.record()).isEqualTo(first.record());
    assertThat(fixture.version()).isEqualTo(3);
  }

  @Test
  void anIdIsPrivateToItsOperatorAndGoodForOneRequest() {
    send("a", update(limit(200), at(1)));

    assertThat(said(send("a", update(limit(300), at(2))))).isEqualTo("REQUEST_ID_REUSED");
    assertThat(said(send("b", update(limit(300), at(2))))).isEqualTo("SAVED");
  }

  @Test
  void aRefusalIsJudgedAfresh() {
    fixture.reserve("b");
    assertThat(said(send("a", update(limit(200), at(1))))).isEqualTo("RECORD_RESERVED");

    fixture.pass(Duration.ofMinutes(5));

    assertThat(said(send("a", update(limit(200), at(1))))).isEqualTo("SAVED");
  }

  @Test
  void aRetriedCreateKeepsTheIdThatWasGeneratedFirst() {
    Intent create =
        new Edit.Create(((Edit.Create) PolicyFixture.newCustomer(ADA).intent()).values(), true);
    send("a", new Write(new RecordName("customers/first"), create));

    Result again = result(send("a", new Write(new RecordName("customers/second"), create)));

    assertThat(again.record().revision().name()).hasToString("customers/first");
    assertThat(fixture.view(new RecordName("customers/second"))).isNull();
  }

  @Test
  void aGrantIsRepeatedOnlyWhileItLasts() {
    Grant first = result(send("a", new Write(ADA, fixture.wish(false, false)))).grant();

    assertThat(result(send("a", new Write(ADA, fixture.wish(false, false)))).grant())
        .isEqualTo(first);
    fixture.pass(Duration.ofMinutes(5));
    assertThat(said(send("a", new Write(ADA, fixture.wish(false, false)))))
        .isEqualTo("RESERVATION_LOST");
  }

  /** Receipts are kept for good, so a later release must spell a request as this one does. */
  @Test
  void theWordsOfAFingerprintNeverChange() {
    Precondition precondition = new Precondition(new Version(7), new ReservationToken("t"), true);
    Patch patch =
        Patch.builder()
            .set("email", null)
            .set("attributes.city", "Oslo")
            .empty("attributes")
            .build();
    List<Write> writes =
        List.of(
            PolicyFixture.newCustomer(ADA),
            new Write(ADA, new Edit.Update(patch, true, precondition), "why"),
            new Write(ADA, new Edit.Delete(precondition)),
            new Write(ADA, new Edit.Restore(Version.FIRST, at(7))),
            new Write(ADA, new Edit.RelyOn(Version.FIRST)),
            new Write(ADA, fixture.wish(true, false)));

    assertThat(Fingerprint.of(writes).value()).hasToString("7bf17e34-a012-39c7-6daa-4ca77d66ab1b");
  }
}
