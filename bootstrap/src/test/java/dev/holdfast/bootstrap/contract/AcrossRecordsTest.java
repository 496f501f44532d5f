package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.KEY_TAKEN;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_DELETED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_IN_USE;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.SiteFile.delete;
import static dev.holdfast.bootstrap.contract.SiteFile.dollars;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.UpdateRecordRequest;
import dev.holdfast.v1.VerifyResponse;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

/** Unique keys, references and totals hold among callers who race on two instances. */
class AcrossRecordsTest {
  private static final int CALLERS = 64;
  private static final SiteFile BANK =
      new SiteFile(
          """
          message Account {
            option (holdfast.v1.kind) = {
              pattern: "accounts/ID"
              totals: {name: "exposure" of: "loans" by: "account" sum: "this.principal"}
              rules: {id: "WITHIN_LIMIT" expression: "totals.exposure <= this.limit"}
            };
            string name = 1;
            int64 version = 2;
            optional string iban = 3 [(holdfast.v1.field).unique = true];
            google.type.Money limit = 4;
            map<string, Address> addresses = 5;
          }
          message Loan {
            option (holdfast.v1.kind).pattern = "loans/ID";
            string name = 1;
            int64 version = 2;
            optional string account = 3 [(holdfast.v1.field).references = "accounts"];
            repeated Tranche tranches = 4 [(holdfast.v1.field).key = "id"];
            google.type.Money principal = 5
                [(holdfast.v1.field).computed = "sum(this.tranches.map(t, t.amount))"];
          }
          message Address { string street = 1; string city = 2; }
          message Tranche { string id = 1; google.type.Money amount = 2; }
          """);

  @AutoClose private static final TwoInstances INSTANCES = new TwoInstances();
  // Both supervise, so that both may restore.
  private final OperatorStubs sue = INSTANCES.sue;
  private final OperatorStubs bob = new OperatorStubs(INSTANCES.two.client("bob", Scope.SUPERVISE));

  @BeforeAll
  static void declare() {
    BANK.applyAt(INSTANCES.one);
  }

  @AfterAll
  static void verifyFindsNothing() {
    assertThat(INSTANCES.bob.verify()).flatMap(VerifyResponse::getFindingsList).isEmpty();
  }

  @RepeatedTest(3)
  void oneOfThoseWhoCreateChangeOrRestoreGetsAUniqueValue() {
    String iban = newId();
    String fields = "iban: '" + iban + "'";
    List<Runnable> attempts =
        each(
            (index, caller) ->
                switch (index % 3) {
                  case 0 -> () -> caller.send(BANK.create("accounts/" + newId(), fields));
                  case 1 -> {
                    String account = newAccount("");
                    yield () -> caller.send(BANK.update(account, 1, fields));
                  }
                  default -> restoring(newAccount(fields), caller);
                });

    assertThat(atOnce(CALLERS, index -> wins(attempts.get(index), KEY_TAKEN)))
        .containsOnlyOnce(true);
    assertThat(bob.where("accounts", "iban", iban)).hasSize(1);
  }

  @RepeatedTest(3)
  void eitherAnAccountIsDeletedOrALoanComesToReferToIt() {
    List<String> accounts = Stream.generate(() -> newAccount(100)).limit(CALLERS / 2).toList();
    List<Runnable> attempts =
        each(
            (index, caller) -> {
              String account = accounts.get(index / 2);
              return index % 2 == 0
                  ? () -> caller.send(delete(account, 1))
                  : lending(index / 2, account, caller);
            });

    List<Boolean> won =
        atOnce(
            CALLERS,
            index -> wins(attempts.get(index), index % 2 == 0 ? RECORD_IN_USE : RECORD_DELETED));

    for (int pair = 0; pair < accounts.size(); pair++) {
      boolean deleted = won.get(2 * pair);
      assertThat(won.get(2 * pair + 1)).isEqualTo(!deleted);
      assertThat(bob.where("loans", "account", accounts.get(pair))).hasSize(deleted ? 0 : 1);
    }
  }

  @RepeatedTest(5)
  void loansFillTheLimitExactlyWhileItIsLowered(RepetitionInfo round) {
    String account = newAccount(4000);
    int lowering = round.getCurrentRepetition() * 11;
    List<Runnable> attempts =
        each(
            (index, caller) ->
                index == lowering
                    ? () -> caller.send(BANK.update(account, 1, "limit " + dollars(2000)))
                    : lending(index, account, caller));

    List<Boolean> won = atOnce(CALLERS, index -> wins(attempts.get(index), RULE_VIOLATED));

    int loans = won.get(lowering) ? 20 : 40;
    assertThat(bob.where("loans", "account", account)).hasSize(loans);
    assertThat(Collections.frequency(won, true)).isEqualTo(loans + (won.get(lowering) ? 1 : 0));
  }

  @Test
  void aLoanNeitherWaitsForItsAccountsReservationNorRaisesItsVersion() {
    String account = newAccount(1000);
    ReserveResponse form = sue.send(ReserveRequest.newBuilder().setName(account));

    bob.send(BANK.create("loans/" + newId(), loanTo(account)));

    assertThat(BANK.field(sue.get(account), "version")).isEqualTo(1L);
    IntFunction<UpdateRecordRequest.Builder> lower =
        limit ->
            BANK.update(account, 1, "limit " + dollars(limit)).setReservationToken(form.getToken());
    refused(RULE_VIOLATED, () -> sue.send(lower.apply(99)));
    assertThat(BANK.field(sue.send(lower.apply(100)), "version")).isEqualTo(2L);
  }

  @Test
  void twoRecordsSwapTheirUniqueValuesInOneCommit() {
    String first = newAccount("iban: 'first'");
    String second = newAccount("iban: 'second'");
    Refused alone = refused(KEY_TAKEN, () -> bob.send(BANK.update(first, 1, "iban: 'second'")));
    assertThat(alone.sentence()).contains(second);

    bob.send(
        commit(BANK.update(first, 1, "iban: 'second'"), BANK.update(second, 1, "iban: 'first'")));

    assertThat(sue.where("accounts", "iban", "second"))
        .map(BANK::unpack)
        .containsExactly(BANK.message(first, 2, "iban: 'second'"));
  }

  @Test
  void tranchesThatTwoPeopleAddBothStandInOrderAndAreSummed() {
    String account = newAccount(1000);
    String loan = newLoan(account);

    sue.send(BANK.update(loan, 1, tranche("z", 20)).setMerge(true));
    Record merged = bob.send(BANK.update(loan, 1, tranche("a", 3)).setMerge(true));

    String all = loanTo(account) + tranche("z", 20) + tranche("a", 3);
    assertThat(BANK.unpack(merged))
        .isEqualTo(BANK.message(loan, 3, all + "principal " + dollars(123)));
  }

  @Test
  void twoWhoEditOneAddressConflict() {
    String home = "addresses {key: 'home' value {street: '%s' city: '%s'}}";
    String account = newAccount(home.formatted("1 High St", "Leeds"));

    sue.send(BANK.update(account, 1, home.formatted("1 High St", "York")).setMerge(true));
    var street = BANK.update(account, 1, home.formatted("9 Leeds Rd", "Leeds")).setMerge(true);

    assertThat(refused(VERSION_CONFLICT, () -> bob.send(street)).conflict().getFieldsList())
        .extracting(Conflict.Field::getPath)
        .containsExactly("addresses.home");
  }

  /** Prepares an attempt for each caller, at alternating instances. */
  private List<Runnable> each(BiFunction<Integer, OperatorStubs, Runnable> attempt) {
    return IntStream.range(0, CALLERS)
        .mapToObj(index -> attempt.apply(index, index % 2 == 0 ? sue : bob))
        .toList();
  }

  /** Puts a loan of 100 on the account, by adding, moving or restoring one. */
  private Runnable lending(int way, String account, OperatorStubs caller) {
    return switch (way % 3) {
      case 0 -> () -> caller.send(BANK.create("loans/" + newId(), loanTo(account)));
      case 1 -> {
        String loan = newLoan(newAccount(100));
        yield () -> caller.send(BANK.update(loan, 1, "account: '" + account + "'"));
      }
      default -> restoring(newLoan(account), caller);
    };
  }

  private Runnable restoring(String name, OperatorStubs caller) {
    sue.send(delete(name, 1));
    return () -> caller.send(restore(name, 2, 1));
  }

  private String newAccount(long limit) {
    return newAccount("limit " + dollars(limit));
  }

  private String newAccount(String fields) {
    String name = "accounts/" + newId();
    sue.send(BANK.create(name, fields));
    return name;
  }

  private String newLoan(String account) {
    String name = "loans/" + newId();
    sue.send(BANK.create(name, loanTo(account)));
    return name;
  }

  private static String loanTo(String account) {
    return "account: '" + account + "' " + tranche("m", 100);
  }

  private static String tranche(String id, long amount) {
    return "tranches {id: '%s' amount %s} ".formatted(id, dollars(amount));
  }
}
