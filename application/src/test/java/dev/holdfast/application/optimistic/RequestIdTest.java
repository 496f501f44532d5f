package dev.holdfast.application.optimistic;

import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.merging;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.raise;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.application.Writes.reliedOn;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_RESERVED;
import static dev.holdfast.domain.journal.RefusalReason.REQUEST_ID_REUSED;
import static dev.holdfast.domain.journal.RefusalReason.RESERVATION_LOST;
import static dev.holdfast.domain.journal.RefusalReason.VERSION_CONFLICT;
import static dev.holdfast.domain.journal.Verdict.REPLAYED;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.TestOperator;
import dev.holdfast.application.TestOperator.Granted;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.Write;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RequestIdTest extends UseCaseFixture {
  private final TestOperator aliceWithId = alice.withRequestId("r");
  private final TestOperator bobWithId = bob.withRequestId("r");

  @Test
  void aRetryAfterALostReplyGetsTheFirstSuccessUnchanged() {
    Revision first = aliceWithId.save(raise(ada));
    bob.save(delete(bob.save(raise(first))));

    assertThat(aliceWithId.save(raise(ada))).isEqualTo(first);
    assertThat(alice.verdicts(ada.name())).containsExactly(SAVED, SAVED, SAVED, SAVED, REPLAYED);
  }

  @Test
  void anIdIsPrivateToItsOperator() {
    Revision second = aliceWithId.save(raise(ada));

    refused(VERSION_CONFLICT, () -> bobWithId.save(raise(ada)));
    assertThat(bobWithId.save(raise(second)).version().number()).isEqualTo(3);
  }

  @Test
  void aRefusalIsJudgedAfresh() {
    Granted grant = alice.reserve(ada);
    refused(RECORD_RESERVED, () -> bobWithId.save(raise(ada)));

    alice.release(grant);

    assertThat(bobWithId.save(raise(ada)).version().number()).isEqualTo(2);
  }

  @Test
  void theSameIdOnADifferentRequestIsAnError() {
    Revision raised = aliceWithId.save(raise(ada));
    Revision other = alice.save(newCustomer("other"));

    for (Write different :
        List.of(
            update(ada, "credit_limit", "5.00 USD"),
            raise(raised),
            raise(other),
            merging(raise(ada)),
            delete(ada))) {
      refused(REQUEST_ID_REUSED, () -> aliceWithId.save(different));
    }
    refused(REQUEST_ID_REUSED, () -> aliceWithId.reserve(ada));
    assertThat(alice.reread(ada)).isEqualTo(raised);
  }

  @Test
  void aSaveThatChangedNothingIsASuccessToo() {
    aliceWithId.save(update(ada));
    bob.save(raise(ada));

    assertThat(aliceWithId.save(update(ada))).isEqualTo(ada);
  }

  @Test
  void aRetryOfASaveThatReleasedItsReservationSucceeds() {
    Write save = releasing(alice.reserve(ada).token(), raise(ada));
    RecordView first = aliceWithId.commit(save).get(0).record();
    bob.reserve(ada);

    assertThat(aliceWithId.commit(save).get(0).record()).isEqualTo(first);
  }

  @Test
  void aRetriedReserveGetsTheSameGrantUntilThatHasEnded() {
    Granted grant = aliceWithId.reserve(ada);

    assertThat(aliceWithId.reserve(ada)).isEqualTo(grant);
    alice.release(grant);
    refused(RESERVATION_LOST, () -> aliceWithId.reserve(ada));
    alice.reserve(ada);
    refused(RESERVATION_LOST, () -> aliceWithId.reserve(ada));
  }

  @Test
  void aRetriedCommitNamesTheSameRecordsAndVersions() {
    Write read = reliedOn(alice.save(newCustomer("grace")));
    Supplier<List<Result>> send =
        () ->
            aliceWithId.commit(
                newCustomer(""), raise(ada), newCustomer(""), update(ada, "email", null), read);

    List<RecordView> first = send.get().stream().map(Result::record).toList();
    List<Result> again = send.get();

    assertThat(first)
        .map(record -> record.revision().version().number())
        .containsExactly(1L, 2L, 1L, 2L);
    assertThat(first)
        .map(record -> record.revision().name())
        .containsOnlyOnce(first.get(0).revision().name());
    assertThat(again).map(Result::record).isEqualTo(first);
    assertThat(again).map(Result::verdict).containsOnly(REPLAYED);
  }
}
