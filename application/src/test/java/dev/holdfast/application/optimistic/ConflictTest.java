package dev.holdfast.application.optimistic;

import static dev.holdfast.application.Outcomes.conflict;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.merging;
import static dev.holdfast.application.Writes.newOrder;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static dev.holdfast.domain.journal.Verdict.MERGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.decision.Divergence;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ConflictTest extends UseCaseFixture {
  @Test
  void mergeIsOptInAndTheConflictSaysThatItWouldWork() {
    alice.save(raise(ada));
    Write correction = update(ada, "email", "b@example.com");

    assertThat(conflict(() -> bob.save(correction)).mergeable()).isTrue();
    assertThat(bob.commit(merging(correction))).map(Result::verdict).containsExactly(MERGED);
  }

  @Test
  void twoChangesToOneFieldConflictEvenWhenTheyAgree() {
    alice.save(raise(ada));

    assertThat(conflict(() -> bob.save(merging(raise(ada)))).mergeable()).isFalse();
  }

  @Test
  void aFieldThatWasChangedAndChangedBackMerges() {
    alice.save(update(alice.save(raise(ada)), "credit_limit", "1000.00 USD"));

    assertThat(bob.save(merging(raise(ada))).version().number()).isEqualTo(4);
  }

  @Test
  void aStaleSaveThatChangesNothingMergesToTheCurrentRecord() {
    Revision raised = alice.save(raise(ada));

    assertThat(bob.save(merging(update(ada, "credit_limit", "1000.00 USD")))).isEqualTo(raised);
  }

  @Test
  void anOrdersTotalAndStatusAreOneField() {
    Revision order = alice.save(newOrder(1, ada.name()));
    alice.save(update(order, "total", "597.00 USD"));

    assertThat(
            conflict(() -> bob.save(merging(update(order, "payment_status", "PAID")))).mergeable())
        .isFalse();
  }

  @Test
  void aMergeWhoseResultBreaksARuleIsRefusedAndNeverCalledMergeable() {
    Revision mine = alice.save(update(ada, "attributes.mine", "a".repeat(9000)));
    Write yours = update(ada, "attributes.yours", "b".repeat(9000));

    assertThat(conflict(() -> bob.save(yours)).mergeable()).isFalse();
    refused(VERSION_CONFLICT, () -> bob.save(merging(yours)));
    assertThat(bob.reread(ada)).isEqualTo(mine);
  }

  @Test
  void aConflictFromFarBackStillNamesWhoChangedEachField() {
    Revision corrected = bob.save(update(ada, "email", "bob@example.com"));
    Revision latest = corrected;
    for (int save = 0; save < 40; save++) {
      clock.advance(Duration.ofMinutes(1));
      latest = sue.save(raise(latest));
    }

    assertThat(conflict(() -> alice.save(raise(ada))).fields())
        .extracting(
            Divergence.ChangedField::path,
            field -> field.author().operator().name(),
            field -> field.author().time())
        .containsExactly(
            tuple("credit_limit", "sue", latest.updateTime()),
            tuple("email", "bob", corrected.updateTime()));
  }
}
