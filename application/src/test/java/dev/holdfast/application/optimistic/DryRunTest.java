package dev.holdfast.application.optimistic;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static dev.holdfast.domain.journal.Verdict.CONFLICT;
import static dev.holdfast.domain.journal.Verdict.RESERVED;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.TestOperator;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.write.Write;
import org.junit.jupiter.api.Test;

class DryRunTest extends UseCaseFixture {
  @Test
  void aDryRunIsRefusedLikeTheRealCallAndLeavesNoTrace() {
    alice.save(raise(ada));
    refused(VERSION_CONFLICT, () -> bob.dryRun().save(raise(ada)));
    alice.reserve(ada);
    refused(RECORD_RESERVED, () -> bob.dryRun().save(raise(ada)));

    assertThat(bob.verdicts(ada.name())).containsExactly(SAVED, SAVED, RESERVED);
  }

  @Test
  void aDryRunSpendsNeitherItsRequestIdNorItsReservation() {
    TestOperator withId = alice.withRequestId("r");
    Write save = releasing(alice.reserve(ada).token(), raise(ada));

    withId.dryRun().save(save);
    assertThat(bob.reservationOf(ada)).isNotNull();

    Revision saved = withId.save(save);
    assertThat(bob.reread(ada)).isEqualTo(saved);
    assertThat(withId.dryRun().save(save)).isEqualTo(saved);
  }

  @Test
  void aDryBatchGetsTheVerdictsOfTheRealOne() {
    assertThat(alice.dryRun().saveEach(raise(ada), raise(ada))).containsExactly(SAVED, CONFLICT);
    assertThat(alice.saveEach(raise(ada), raise(ada))).containsExactly(SAVED, CONFLICT);
  }
}
