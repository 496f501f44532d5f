package dev.holdfast.application.commit;

import static dev.holdfast.application.Outcomes.verdict;
import static dev.holdfast.application.Writes.customer;
import static dev.holdfast.application.Writes.edit;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.origin;
import static dev.holdfast.application.Writes.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.Outcomes;
import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.TestCall;
import dev.holdfast.application.Writes;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.access.Identity;
import dev.holdfast.application.memory.MemoryStore;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommitterTest {
  private final MemoryStore store = new MemoryStore();
  @AutoClose private final RecordingObserver observer = new RecordingObserver();
  private Committer committer =
      new Committer(Writes.CATALOGS, store.writer, observer, Duration.ofHours(1));

  @BeforeEach
  void createTwoCustomers() {
    assertThat(verdict(submit(newCustomer("a"), newCustomer("b")))).isEqualTo(Verdict.SAVED);
    observer.groupSizes.clear();
  }

  @AfterEach
  void stop() {
    committer.close();
  }

  private CompletableFuture<Outcome> submit(Write... writes) {
    return committer.submit(unit(writes), Call.BACKGROUND);
  }

  private List<CompletableFuture<Outcome>> together(Stream<UnitOfWork> units) {
    return committer.submitAll(units.toList(), Call.BACKGROUND);
  }

  /** Holds a group in mid-commit until the result is completed. */
  private CompletableFuture<Boolean> holdTheMainLane() {
    CompletableFuture<Boolean> reached = new CompletableFuture<>();
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    store.writer.onCommit =
        entries -> {
          reached.complete(true);
          gate.join();
        };
    var unused = submit(newCustomer("gatekeeper"));
    reached.join();
    return gate;
  }

  @Test
  void whatArrivesDuringACommitSharesTheNextAndIsAnsweredOnlyOnceStored() {
    CompletableFuture<Boolean> gate = holdTheMainLane();
    List<CompletableFuture<Outcome>> answers =
        IntStream.range(0, 5).mapToObj(id -> submit(newCustomer(id))).toList();
    assertThat(answers).noneMatch(CompletableFuture::isDone);

    gate.complete(true);

    assertThat(answers.stream().map(Outcomes::verdict)).containsOnly(Verdict.SAVED);
    assertThat(observer.groupSizes).containsExactly(1, 5);
  }

  @Test
  void aSecondGroupStartsBesideTheFirstButStopsShortOfItsRecords() {
    CompletableFuture<Boolean> gate = holdTheMainLane();
    store.writer.onCommit = entries -> {};
    Stream<UnitOfWork> unrelated = IntStream.range(0, 600).mapToObj(id -> unit(newCustomer(id)));
    var answers = together(Stream.concat(unrelated, Stream.of(unit(edit("gatekeeper", 1, false)))));

    assertThat(verdict(answers.get(500))).isEqualTo(Verdict.SAVED);
    assertThat(answers.get(600)).isNotDone();
    gate.complete(true);

    assertThat(answers.stream().map(Outcomes::verdict)).containsOnly(Verdict.SAVED);
    assertThat(Collections.max(observer.groupSizes)).isEqualTo(256);
  }

  @Test
  void unitsOfOneGroupSeeWhatTheEarlierOnesDid() {
    UnitOfWork retried = new UnitOfWork(origin("ada").withRequestId("r"), edit("a", 1, false));

    var answers =
        together(Stream.of(retried, retried, unit(edit("a", 1, false)), unit(edit("a", 1, true))));

    assertThat(answers.stream().map(Outcomes::verdict))
        .containsExactly(Verdict.SAVED, Verdict.REPLAYED, Verdict.CONFLICT, Verdict.MERGED);
    assertThat(observer.groupSizes).containsExactly(4);
  }

  @Test
  void dryRunsThatComeTogetherSeeEachOtherAcrossGroupsAndLeaveNoTrace() {
    Stream<Write> creates = IntStream.range(0, 300).mapToObj(id -> newCustomer(id));
    Stream<Write> writes = Stream.concat(creates, Stream.of(edit(0, 1, false), edit(0, 1, false)));

    var answers =
        together(writes.map(write -> new UnitOfWork(origin("ada"), List.of(write), true)));

    assertThat(answers.stream().skip(299).map(Outcomes::verdict))
        .containsExactly(Verdict.SAVED, Verdict.SAVED, Verdict.CONFLICT);
    assertThat(store.journal()).hasSize(2);
    assertThat(verdict(submit(newCustomer(0)))).isEqualTo(Verdict.SAVED);
  }

  @Test
  void aUnitWhoseRowIsLockedStepsAsideAndSavesWhenItIsFree() {
    Runnable unlock = store.writer.lockElsewhere(customer("a"));
    var answers = together(Stream.of(unit(edit("a", 1, false)), unit(edit("b", 1, false))));

    assertThat(verdict(answers.get(1))).isEqualTo(Verdict.SAVED);
    assertThat(answers.get(0)).isNotDone();
    unlock.run();
    assertThat(verdict(answers.get(0))).isEqualTo(Verdict.SAVED);
  }

  @Test
  void moreStuckRecordsThanLanesAreAllBusyAndKeepNoOtherWaiting() {
    IntStream.range(0, 40).forEach(id -> store.writer.lockElsewhere(customer(id)));
    Runnable unlock = store.writer.lockElsewhere(customer("a"));
    var stuck = together(IntStream.range(0, 40).mapToObj(id -> unit(newCustomer(id))));
    var housekeeping = submit(new Write(customer(0), new Reserving.Expire()));
    CompletableFuture<Outcome> brief = submit(edit("a", 1, false));
    assertThat(verdict(submit(edit("b", 1, false)))).isEqualTo(Verdict.SAVED);

    unlock.run();

    assertThat(verdict(brief)).isEqualTo(Verdict.SAVED);
    assertThat(stuck).noneMatch(CompletableFuture::isDone);
    assertThat(stuck.stream().map(Outcomes::verdict)).containsOnly(Verdict.BUSY);
    assertThat(verdict(housekeeping)).isEqualTo(Verdict.BUSY);
    assertThat(
            store.journal().stream()
                .map(JournalEntry::decision)
                .filter(d -> d.verdict() == Verdict.BUSY))
        .hasSize(40)
        .allMatch(decision -> decision.lockWait().toSeconds() >= 2);
  }

  @Test
  void aRetryOfASuccessNeedsNoRowLock() {
    UnitOfWork unit = new UnitOfWork(origin("ada").withRequestId("r"), edit("a", 1, false));
    verdict(committer.submit(unit, Call.BACKGROUND));
    store.writer.lockElsewhere(customer("a"));

    assertThat(verdict(committer.submit(unit, Call.BACKGROUND))).isEqualTo(Verdict.REPLAYED);
  }

  @Test
  void aUnitThatFailsItsGroupFailsAlone() {
    store.writer.onCommit =
        entries -> {
          if (entries.stream().anyMatch(entry -> entry.decision().name().equals(customer(13)))) {
            throw new IllegalStateException("the database refuses this one");
          }
        };

    var answers =
        new ArrayList<>(together(IntStream.range(0, 30).mapToObj(id -> unit(newCustomer(id)))));

    assertThatThrownBy(answers.remove(13)::join)
        .hasRootCauseMessage("the database refuses this one");
    assertThat(answers.stream().map(Outcomes::verdict)).containsOnly(Verdict.SAVED);
    observer.expectFailure("the database refuses this one");
  }

  @Test
  void aDryRunInAGroupThatIsHalvedDoesNotMeetItsOwnPretendedSave() {
    store.writer.onCommit =
        entries -> {
          throw new IllegalStateException("refused");
        };
    UnitOfWork dryRun = new UnitOfWork(origin("ada"), List.of(edit("a", 1, false)), true);

    var answers = together(Stream.of(dryRun, unit(edit("b", 1, false))));

    assertThat(verdict(answers.get(0))).isEqualTo(Verdict.SAVED);
    observer.expectFailure("refused");
  }

  @Test
  void cancellingAnAnswerKeepsNoRoomTaken() {
    CompletableFuture<Boolean> gate = holdTheMainLane();
    submit(edit("a", 1, false)).cancel(false);
    gate.complete(true);

    await().until(() -> committer.backlog() == 0);
  }

  @Test
  void onlyTheUnitsThatNeedItsRecordsWaitForAGroupThatHasStalled() {
    committer.close();
    committer = new Committer(Writes.CATALOGS, store.writer, observer);
    CompletableFuture<Boolean> gate = holdTheMainLane();
    store.writer.onCommit = entries -> {};

    var needsIt = submit(edit("gatekeeper", 1, false), edit("a", 1, false));
    var followsThat = submit(edit("a", 2, false));

    assertThat(verdict(submit(edit("b", 1, false)))).isEqualTo(Verdict.SAVED);
    assertThat(List.of(needsIt, followsThat)).noneMatch(CompletableFuture::isDone);
    gate.complete(true);
    assertThat(Stream.of(needsIt, followsThat).map(Outcomes::verdict)).containsOnly(Verdict.SAVED);
  }

  @Test
  void unitsThatLoadMuchTakeTurnsAndKeepNoSmallOneWaiting() {
    store.writer.bytesPerRow = 1 << 20;
    AtomicInteger largeUnderWay = new AtomicInteger();
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    store.writer.onCommit =
        entries -> {
          if (entries.size() > 2) {
            largeUnderWay.incrementAndGet();
            gate.join();
          }
        };

    var large =
        together(
            Stream.of("x", "y", "z")
                .map(id -> unit(newCustomer(id + 1), newCustomer(id + 2), newCustomer(id + 3))));

    assertThat(verdict(submit(edit("a", 1, false)))).isEqualTo(Verdict.SAVED);
    await().until(() -> largeUnderWay.get() == 1);
    gate.complete(true);
    assertThat(large.stream().map(Outcomes::verdict)).containsOnly(Verdict.SAVED);
  }

  @Test
  void aLargeUnitWhoseRowStaysLockedIsBusy() {
    store.writer.bytesPerRow = 1 << 20;
    store.writer.lockElsewhere(customer("a"));

    assertThat(verdict(submit(edit("a", 1, false), edit("b", 1, false), newCustomer("c"))))
        .isEqualTo(Verdict.BUSY);
  }

  @Test
  void aStoredGroupIsAnsweredAndNotRunAgainThoughTelemetryFails() {
    observer.onGroup =
        () -> {
          throw new IllegalStateException("no telemetry");
        };

    var answers = together(Stream.of(unit(edit("a", 1, false)), unit(edit("b", 1, false))));

    assertThat(answers.stream().map(Outcomes::verdict))
        .containsExactly(Verdict.SAVED, Verdict.SAVED);
    observer.expectFailure("no telemetry");
  }

  @Test
  void aGroupWhoseOutcomeIsUnknownIsNotTriedAgain() {
    AtomicInteger tries = new AtomicInteger();
    store.writer.onCommit =
        entries -> {
          tries.incrementAndGet();
          throw new OutageException(Outage.OUTCOME_UNKNOWN);
        };

    for (var answer : together(Stream.of(unit(newCustomer(1)), unit(newCustomer(2))))) {
      assertThatThrownBy(answer::join).hasRootCauseMessage("OUTCOME_UNKNOWN");
    }
    assertThat(tries).hasValue(1);
    observer.expectFailure("OUTCOME_UNKNOWN");
  }

  @Test
  void workWhoseCallerHasGoneIsDroppedBeforeItStarts() {
    CompletableFuture<Boolean> gate = holdTheMainLane();
    TestCall call = new TestCall();
    CompletableFuture<Outcome> answer = committer.submit(unit(newCustomer("late")), call);

    call.hangUp();
    gate.complete(true);

    assertThatThrownBy(answer::join).hasCauseInstanceOf(CancellationException.class);
    assertThat(store.view(customer("late"))).isNull();
  }

  @Test
  void aFullBacklogRefusesAtOnceAndRecovers() {
    CompletableFuture<Boolean> gate = holdTheMainLane();
    var admitted = together(IntStream.range(1, 12_000).mapToObj(id -> unit(newCustomer(id))));

    assertThatThrownBy(submit(newCustomer("more"))::join).hasRootCauseMessage("OVERLOADED");
    Call bob = Call.of(new Identity(Actor.self(new Operator("bob")), Set.of()));
    var anotherCallers = committer.submit(unit(newCustomer("bob")), bob);

    gate.complete(true);
    admitted.forEach(CompletableFuture::join);
    assertThat(verdict(anotherCallers)).isEqualTo(Verdict.SAVED);
    assertThat(verdict(submit(newCustomer("more")))).isEqualTo(Verdict.SAVED);
    assertThat(committer.backlog()).isZero();
  }
}
