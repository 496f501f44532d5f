package dev.holdfast.application.query;

import static dev.holdfast.application.Outcomes.answerOf;
import static dev.holdfast.application.Outcomes.notFound;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.customer;
import static dev.holdfast.application.Writes.edit;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_NOT_FOUND;
import static dev.holdfast.domain.journal.Verdict.RESERVED;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.TestCall;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class HistoryQueriesTest extends UseCaseFixture {
  private final Permit.ToRead permit = new TestCall().toRead();

  private Revision at(Instant time) {
    return answerOf(useCases.history.revisionAt(permit, ada.name(), time)).revision();
  }

  private Revision version(long number) {
    return answerOf(
            useCases.history.revision(permit, new Revision.Key(ada.name(), Version.of(number))))
        .revision();
  }

  private Revision raiseAnHourLater(Revision seen) {
    clock.advance(Duration.ofHours(1));
    return bob.save(raise(seen));
  }

  @Test
  void aRevisionIsFoundByVersionOrByTime() {
    Revision second = raiseAnHourLater(ada);
    Revision third = raiseAnHourLater(second);

    assertThat(version(2)).isEqualTo(second);
    assertThat(at(third.updateTime())).isEqualTo(third);
    assertThat(at(third.updateTime().minusNanos(1))).isEqualTo(second);
    notFound(() -> at(ada.createTime().minusNanos(1)));
    notFound(() -> version(4));
  }

  @Test
  void theRevisionForNowIsTheCurrentOneThoughTheClockHasSteppedBack() {
    Revision second = raiseAnHourLater(ada);

    clock.advance(Duration.ofMinutes(-30));

    assertThat(at(clock.now())).isEqualTo(second);
    assertThat(at(clock.now().minusSeconds(600))).isEqualTo(ada);
  }

  @Test
  void aRecordThatNeverWasHasNoRevisionsThoughItMayHaveDecisions() {
    refused(RECORD_NOT_FOUND, () -> alice.save(edit("nobody", 1, false)));

    notFound(
        () ->
            answerOf(
                useCases.history.revisions(permit, customer("nobody"), new Page.Request(0, null))));
    assertThat(bob.decisions(customer("nobody")))
        .map(Decision::reason)
        .containsExactly(RECORD_NOT_FOUND);
  }

  @Test
  void aPlainRenewalLeavesNoDecision() {
    alice.renew(alice.reserve(ada));

    assertThat(bob.verdicts(ada.name())).containsExactly(SAVED, RESERVED);
  }
}
