package dev.holdfast.application.kinds;

import static dev.holdfast.application.Outcomes.answerOf;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.releasing;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.application.kinds.Bank.newAccount;
import static dev.holdfast.application.kinds.Bank.newLoan;
import static dev.holdfast.domain.journal.RefusalReason.KEY_TAKEN;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_DELETED;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_IN_USE;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_NOT_FOUND;
import static dev.holdfast.domain.journal.RefusalReason.RULE_VIOLATED;
import static dev.holdfast.domain.journal.Verdict.REJECTED;
import static dev.holdfast.domain.journal.Verdict.SAVED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.TestCall;
import dev.holdfast.application.TestOperator;
import dev.holdfast.application.UseCases;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.access.Scope;
import dev.holdfast.application.commit.Catalogs;
import dev.holdfast.application.memory.MemoryStore;
import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Revision;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unique keys, references and totals, and declaring them over records that are already there. */
class AcrossRecordsTest {
  private static final String ALL = "unique reference total";

  @AutoClose private final RecordingObserver observer = new RecordingObserver();
  private final MemoryStore store = new MemoryStore();
  private final UseCases useCases =
      new UseCases(
          new Catalogs(store.declarations, new Bank()), new Bank(), store.ports(), observer);
  private final TestCall admin = new TestCall("alice", Scope.ADMIN);
  private final TestOperator alice = new TestOperator(useCases, admin, "", false);

  @AfterEach
  void stop() {
    useCases.close();
  }

  private KindAdministration.Declared declare(String what, String requestId, boolean dryRun) {
    var request =
        new KindAdministration.Request(
            what.getBytes(UTF_8), OptionalLong.empty(), requestId, "", dryRun);
    return answerOf(useCases.kinds.apply(new Permit.ToAdminister(admin), request));
  }

  private void declare(String what) {
    declare(what, "", false);
  }

  @Test
  void aUniqueValueIsFreeOnceItsHolderIsDeletedAndBlocksItsRestore() {
    declare(ALL);
    Revision first = alice.save(newAccount("a", "DE1", 0));
    assertThat(
            ((RefusalDetail.HeldBy)
                    refused(KEY_TAKEN, () -> alice.save(newAccount("b", "DE1", 0))).detail())
                .other())
        .isEqualTo(first.name());

    Revision deleted = alice.save(delete(first));
    alice.save(newAccount("b", "DE1", 0));

    refused(KEY_TAKEN, () -> alice.restore(deleted, 1));
  }

  @Test
  void twoRecordsSwapTheirValuesInOneCommitButCannotBothTakeOne() {
    declare(ALL);
    Revision a = alice.save(newAccount("a", "DE1", 0));
    Revision b = alice.save(newAccount("b", "DE2", 0));

    refused(KEY_TAKEN, () -> alice.commit(update(a, "iban", "DE3"), update(b, "iban", "DE3")));
    alice.commit(update(a, "iban", "DE2"), update(b, "iban", "DE1"));

    refused(KEY_TAKEN, () -> alice.save(newAccount("c", "DE1", 0)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachWriteOfABatchSeesTheKeysAndTotalsOfTheEarlierOnes(boolean dryRun) {
    declare(ALL);
    Revision a = alice.save(newAccount("a", "DE1", 100));
    Revision loan = alice.save(newLoan("old", "a", "60 USD"));

    assertThat(
            (dryRun ? alice.dryRun() : alice)
                .saveEach(
                    update(a, "iban", "DE2"),
                    newAccount("b", "DE1", 0),
                    newAccount("c", "DE2", 0),
                    update(loan, "principal", "10 USD"),
                    newLoan("x", "a", "90 USD"),
                    newLoan("y", "a", "1 USD"),
                    delete(a)))
        .containsExactly(SAVED, SAVED, REJECTED, SAVED, SAVED, REJECTED, Verdict.CONFLICT);
  }

  @Test
  void aReferenceNeedsItsRecordWhichGoesOnlyWithTheLastThatNeedsIt() {
    declare(ALL);
    Revision gone = alice.save(delete(alice.save(newAccount("gone", "DE0", 10))));
    Revision account = alice.save(newAccount("a", "DE1", 10));
    Revision one = alice.save(newLoan("1", "a", "1 USD"));
    Revision two = alice.save(newLoan("2", "a", "1 USD"));

    refused(RECORD_NOT_FOUND, () -> alice.save(newLoan("3", "nobody", "1 USD")));
    refused(RECORD_DELETED, () -> alice.save(update(one, "account", gone.name().value())));
    refused(RECORD_IN_USE, () -> alice.commit(delete(account), delete(one)));
    alice.commit(delete(account), delete(one), delete(two));

    refused(RECORD_DELETED, () -> alice.restore(alice.reread(one), 1));
  }

  @Test
  void aTotalIsCheckedFromBothSidesAndLeavesItsOwnersVersionAndReservationAlone() {
    declare(ALL);
    Revision account = alice.save(newAccount("a", "DE1", 100));
    alice.save(newAccount("b", "DE2", 100));
    Revision elsewhere = alice.save(newLoan("elsewhere", "b", "50 USD"));
    Revision deleted = alice.save(delete(alice.save(newLoan("deleted", "a", "50 USD"))));
    TestOperator.Granted held = alice.reserve(account);

    alice.save(newLoan("1", "a", "60 USD"));

    refused(RULE_VIOLATED, () -> alice.save(newLoan("2", "a", "41 USD")));
    refused(RULE_VIOLATED, () -> alice.save(newLoan("2", "a", "1 EUR")));
    refused(RULE_VIOLATED, () -> alice.save(update(elsewhere, "account", "accounts/a")));
    refused(RULE_VIOLATED, () -> alice.restore(deleted, 1));
    refused(
        RULE_VIOLATED, () -> alice.save(releasing(held.token(), update(account, "limit", "59"))));
    assertThat(alice.view(account.name())).isEqualTo(held.record());
  }

  @Test
  void aRecordThatBreaksNewerRulesIsCountedAndStaysEditable() {
    declare("reference");
    Revision account = alice.save(newAccount("a", "DE1", 10));
    Revision loan = alice.save(newLoan("1", "a", "50 USD"));

    assertThat(declare(ALL + " branch", "", true).brokenRules())
        .extracting(BrokenRule::rule, BrokenRule::records)
        .containsExactly(tuple("WITHIN_LIMIT", 1L), tuple("HAS_BRANCH", 1L));
    declare(ALL + " branch");

    Revision edited = alice.save(update(account, "iban", "DE2"));
    Revision lowered = alice.save(update(loan, "principal", "40 USD"));
    refused(RULE_VIOLATED, () -> alice.save(update(lowered, "principal", "41 USD")));
    refused(RULE_VIOLATED, () -> alice.save(update(edited, "limit", "20")));
    alice.save(update(edited, "limit", "40"));
  }

  @Test
  void aKeyThatStoredRecordsBreakIsRefusedAndBindsNobody() {
    declare("reference");
    alice.commit(newAccount("a", "DE1", 0), newAccount("b", "DE1", 0));

    assertThatThrownBy(() -> declare(ALL))
        .isInstanceOf(InvalidDeclarationException.class)
        .hasMessageContainingAll("iban", "accounts/a", "accounts/b");

    alice.save(newAccount("c", "DE1", 0));
    assertThat(store.declarations.latest().inForce().version()).isEqualTo(1);
  }

  @Test
  void aTotalThatIsDroppedAndDeclaredAgainCountsWhatChangedMeanwhile() {
    declare(ALL);
    alice.save(newAccount("a", "DE1", 100));
    Revision changed = alice.save(newLoan("changed", "a", "50 USD"));
    alice.save(newLoan("kept", "a", "30 USD"));
    declare("reference");
    alice.commit(update(changed, "principal", "20 USD"), newLoan("new", "a", "40 USD"));

    declare(ALL);

    refused(RULE_VIOLATED, () -> alice.save(newLoan("x", "a", "11 USD")));
    alice.save(newLoan("x", "a", "10 USD"));
  }

  @Test
  void aKindWithRecordsCannotBeWithdrawnAndAResendAppliesNothingAgain() {
    declare("reference", "first", false);
    declare(ALL);
    alice.save(newAccount("a", "DE1", 0));

    assertThatThrownBy(() -> declare(""))
        .hasMessageContaining("accounts/ID")
        .hasMessageNotContaining("loans/ID");
    assertThat(declare("reference", "first", false).declaration().version()).isEqualTo(1);
    assertThatThrownBy(() -> declare("unique", "first", false)).hasMessage("REQUEST_ID_REUSED");
    refused(KEY_TAKEN, () -> alice.save(newAccount("b", "DE1", 0)));
  }
}
