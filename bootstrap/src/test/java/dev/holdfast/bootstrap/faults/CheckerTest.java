package dev.holdfast.bootstrap.faults;

import static dev.holdfast.bootstrap.faults.Invariant.NEVER_TWO_HOLDERS;
import static dev.holdfast.bootstrap.faults.Invariant.NONE_APPLIED_IN_PART_OR_UNASKED;
import static dev.holdfast.bootstrap.faults.Invariant.NONE_APPLIED_TWICE;
import static dev.holdfast.bootstrap.faults.Invariant.NO_ACKNOWLEDGED_WRITE_LOST;
import static dev.holdfast.bootstrap.faults.Invariant.NO_SAVE_BY_A_FORMER_HOLDER;
import static dev.holdfast.bootstrap.faults.Invariant.NO_VERSION_SKIPPED;
import static dev.holdfast.bootstrap.faults.Invariant.ONLY_PROMISED_ERRORS;
import static dev.holdfast.bootstrap.faults.Invariant.VERIFY_IS_CLEAN;
import static dev.holdfast.bootstrap.faults.Invariant.WATCH_EQUALS_JOURNAL;
import static dev.holdfast.v1.Verdict.VERDICT_RELEASED;
import static dev.holdfast.v1.Verdict.VERDICT_RESERVED;
import static dev.holdfast.v1.Verdict.VERDICT_SAVED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.holdfast.bootstrap.faults.History.Acknowledgement;
import dev.holdfast.bootstrap.faults.History.Change;
import dev.holdfast.bootstrap.faults.History.Read;
import dev.holdfast.bootstrap.faults.History.Tenure;
import dev.holdfast.bootstrap.faults.History.Write;
import dev.holdfast.v1.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Short histories of one customer, each wrong in one way. */
class CheckerTest {
  private static final String ADA = "customers/ada";

  private final History history = new History();
  private final ListMultimap<String, ObservedChange> journal = ArrayListMultimap.create();
  private final ListMultimap<String, ObservedChange> watched = ArrayListMultimap.create();
  private final List<String> findings = new ArrayList<>();
  private final List<String> marks = new ArrayList<>(History.marksIn(Map.of()));
  private Instant now = Instant.EPOCH;
  private long version;

  @BeforeEach
  void create() {
    save("create", Change.create(ADA));
  }

  @Test
  void aSoundHistoryBreaksNoRule() {
    save("plain", edit(1, 0));
    save("merge", edit(1, 1).merging());
    Tenure ann = grant("ann", 1);
    save("kept", edit(3, 0).under(ann, true));
    now = now.plus(History.TTL);
    Tenure bob = grant("bob", 2);
    bob.releaseAsked = true;
    record(VERDICT_RELEASED, "bob");
    save("after", edit(4, 0));
    history.writes.put("in doubt", new Write(List.of(edit(5, 0)), false));
    history.reads.add(new Read(ADA, 5, 5, marks));

    assertThat(broken()).isEmpty();
  }

  @Test
  void anAcknowledgedSaveMustBeInTheJournal() {
    save("stored", edit(1, 0));
    history.acknowledge(new Acknowledgement("vanished", ADA, 2));

    assertThat(broken()).containsExactly(NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void anAcknowledgedGrantMustBeInTheJournal() {
    history.tenures.put("ann", new Tenure("ann", ADA, 1, "token", now));

    assertThat(broken()).containsExactly(NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void aSaveFromAStaleVersionLosesAWrite() {
    save("first", edit(1, 0));
    save("second", edit(1, 0));

    assertThat(broken()).containsExactly(NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void aMergeOverAChangeToTheSameFieldLosesAWrite() {
    save("first", edit(1, 0));
    save("second", edit(1, 0).merging());

    assertThat(broken()).containsExactly(NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void aMergeThatPutsAnotherFieldBackLosesAWrite() {
    save("first", edit(1, 0));
    marks.set(0, "create");
    save("second", edit(1, 1).merging());

    assertThat(broken()).containsExactly(NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void aReadMustNotGoBackBehindAnAcknowledgedSave() {
    history.reads.add(new Read(ADA, 2, 1, marks));

    assertThat(broken()).containsExactly(NO_ACKNOWLEDGED_WRITE_LOST);
  }

  @Test
  void aRequestMustNotBeSavedTwice() {
    save("twice", edit(1, 0));
    save("twice", edit(1, 0));

    assertThat(broken()).contains(NONE_APPLIED_TWICE);
  }

  @Test
  void aRequestMustNotBeGrantedTwice() {
    record(VERDICT_RESERVED, "ann");
    now = now.plus(History.TTL);
    record(VERDICT_RESERVED, "ann");

    assertThat(broken()).containsExactly(NONE_APPLIED_TWICE);
  }

  @Test
  void aCommitMustNotBeSavedInPart() {
    save("half", edit(1, 0));
    history.writes.put("half", new Write(List.of(edit(1, 0), Change.create("customers/b")), false));

    assertThat(broken()).containsExactly(NONE_APPLIED_IN_PART_OR_UNASKED);
  }

  @Test
  void aRefusedRequestMustNotBeSaved() {
    save("refused", edit(1, 0));
    history.writes.put("refused", new Write(List.of(edit(1, 0)), true));

    assertThat(broken()).containsExactly(NONE_APPLIED_IN_PART_OR_UNASKED);
  }

  @Test
  void everySaveMustHaveARequest() {
    history.writes.clear();

    assertThat(broken()).containsExactly(NONE_APPLIED_IN_PART_OR_UNASKED);
  }

  @Test
  void aVersionMustNotBeSkipped() {
    version++;
    save("third", edit(1, 0));

    assertThat(broken()).containsExactly(NO_VERSION_SKIPPED);
  }

  @Test
  void aRecordMustNotBeGrantedWhileARenewalHoldsIt() {
    grant("ann", 1).expiries.add(now.plus(History.TTL).plusMillis(1));
    now = now.plus(History.TTL);
    grant("bob", 2);

    assertThat(broken()).containsExactly(NEVER_TWO_HOLDERS);
  }

  @Test
  void aFenceMustGrow() {
    grant("ann", 1);
    now = now.plus(History.TTL);
    grant("bob", 1);

    assertThat(broken()).containsExactly(NEVER_TWO_HOLDERS);
  }

  @Test
  void aHeldRecordMustNotBeSavedWithoutItsToken() {
    grant("ann", 1);
    save("bob", edit(1, 0));

    assertThat(broken()).containsExactly(NEVER_TWO_HOLDERS);
  }

  @Test
  void aReservationMustNotBeReleasedBehindItsHoldersBack() {
    grant("ann", 1);
    record(VERDICT_RELEASED, "ann");

    assertThat(broken()).containsExactly(NEVER_TWO_HOLDERS);
  }

  @Test
  void aTokenMustNotSaveOnceItHasExpired() {
    Tenure ann = grant("ann", 1);
    now = now.plus(History.TTL);
    save("late", edit(1, 0).under(ann, false));

    assertThat(broken()).containsExactly(NO_SAVE_BY_A_FORMER_HOLDER);
  }

  @Test
  void aTokenMustNotSaveOnceItsReservationHasEnded() {
    Tenure ann = grant("ann", 1);
    save("releasing", edit(1, 0).under(ann, false));
    save("again", edit(2, 0).under(ann, false));

    assertThat(broken()).containsExactly(NO_SAVE_BY_A_FORMER_HOLDER);
  }

  @Test
  void theWatchMustMissNothing() {
    watched.clear();

    assertThat(broken()).containsExactly(WATCH_EQUALS_JOURNAL);
  }

  @Test
  void theWatchMustRepeatNothing() {
    watched.putAll(journal);

    assertThat(broken()).containsExactly(WATCH_EQUALS_JOURNAL);
  }

  @Test
  void theWatchMustKeepARecordsOrder() {
    save("second", edit(1, 0));
    Collections.reverse(watched.get(ADA));

    assertThat(broken()).containsExactly(WATCH_EQUALS_JOURNAL);
  }

  @Test
  void verifyMustFindNothing() {
    findings.add("customers/ada: The row differs from its last revision.");

    assertThat(broken()).containsExactly(VERIFY_IS_CLEAN);
  }

  @Test
  void anErrorMustBeOneThatTheContractNames() {
    history.surprises.add("ann's Reserve got INTERNAL");

    assertThat(broken()).containsExactly(ONLY_PROMISED_ERRORS);
  }

  private Set<Invariant> broken() {
    return Checker.check(new RunObservations(history, journal, watched, journal.keys(), findings))
        .rules();
  }

  private static Change edit(long seen, int key) {
    return new Change(ADA, seen, key, false, null, false);
  }

  private void save(String request, Change change) {
    marks.set(change.key(), request);
    history.writes.put(request, new Write(List.of(change), false));
    history.acknowledge(new Acknowledgement(request, ADA, ++version));
    record(VERDICT_SAVED, request);
  }

  private Tenure grant(String operator, long fence) {
    Tenure tenure = new Tenure(operator, ADA, fence, "token", now.plus(History.TTL));
    history.tenures.put(operator, tenure);
    record(VERDICT_RESERVED, operator);
    return tenure;
  }

  private void record(Verdict verdict, String request) {
    ObservedChange entry =
        new ObservedChange(ADA, version, verdict, request, request, now, List.copyOf(marks));
    journal.put(ADA, entry);
    watched.put(ADA, entry);
  }
}
