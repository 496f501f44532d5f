package dev.holdfast.application.port;

import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.patch;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.application.kinds.Bank.newAccount;
import static dev.holdfast.application.kinds.Bank.newLoan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.kinds.Bank;
import dev.holdfast.application.kinds.BankFixture;
import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.application.port.DeclarationPort.Declaration;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.SearchKeys;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.write.RequestId;
import dev.holdfast.domain.write.Write;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The part of the {@link StoreContract} that concerns declared kinds. */
public abstract class KindsContract extends BankFixture {
  protected static final Index IBAN =
      new Index("accounts/ID", List.of("iban"), Index.Role.UNIQUE, null);
  protected static final Index ACCOUNT =
      new Index("loans/ID", List.of("account"), Index.Role.REFERENCE, "accounts/ID");

  /** The bank's accounts also have cards. */
  @Override
  protected KindCompiler compiler() {
    Kind cards = new Kind("accounts/ID/cards/ID", List.of(), List.of());
    return files -> Stream.concat(new Bank().compile(files).stream(), Stream.of(cards)).toList();
  }

  @Test
  void aGenerationFollowsOnlyTheLatestAndIsFoundByVersionAndByRequest() {
    DeclarationPort port = store.declarations();
    Declaration first = declaration(1, "unique", "r");
    Declaration second = declaration(2, ALL, "");
    assertThat(port.latest().number()).isZero();
    assertThat(port.withVersion(1)).isEmpty();

    long one = port.publish(0, first, null, List.of()).orElseThrow();
    long preparing = port.publish(one, first, second.files(), List.of()).orElseThrow();
    assertThat(port.publish(one, second, null, List.of())).isEmpty();
    assertThat(port.latest())
        .usingRecursiveComparison()
        .isEqualTo(new DeclarationPort.Generation(preparing, first, second.files()));
    long two = port.publish(preparing, second, null, List.of()).orElseThrow();

    assertThat(List.of(0L, one, preparing, two)).isSorted().doesNotHaveDuplicates();
    assertThat(port.latestNumber()).isEqualTo(two);
    assertThat(port.latest().coming()).isNull();
    assertThat(port.withVersion(1).orElseThrow()).usingRecursiveComparison().isEqualTo(first);
    assertThat(port.appliedBy(new RequestId(new Operator("alice"), "r")).map(Declaration::version))
        .contains(1L);
    assertThat(port.appliedBy(new RequestId(new Operator("bob"), "r"))).isEmpty();
    try (WritePort.Transaction transaction = begin()) {
      assertThat(transaction.lock(Set.of(), Set.of()).generation()).isEqualTo(two);
    }
  }

  @Test
  void moreLocksWaitForNobodyAndComeWithTheUndeletedHoldersOfEachKey() {
    declare(ALL);
    RecordName a = alice.save(newAccount("a", "DE1", 9)).name();
    alice.save(delete(alice.save(newAccount("b", "DE2", 9))));
    alice.commit(
        newLoan("1", "a", "1 USD"), newLoan("2", "a", "1 USD"), newLoan("3", "a", "1 USD"));
    IndexKey held = IBAN.key(List.of("DE1"));
    IndexKey free = IBAN.key(List.of("DE2"));
    IndexKey loans = ACCOUNT.key(List.of(a.value()));

    try (WritePort.Transaction first = begin();
        WritePort.Transaction second = begin()) {
      first.lock(Set.of(), Set.of());
      second.lock(Set.of(), Set.of());
      WritePort.MoreLocks won = first.lockMore(Set.of(a), Set.of(held, free), 2);
      WritePort.MoreLocks late = second.lockMore(Set.of(a), Set.of(free, loans), 2);

      assertThat(won.rows().get(a).links().totals().values()).containsExactly(new BigDecimal(3));
      assertThat(won.claimedElsewhere()).isEmpty();
      assertThat(won.holders()).isEqualTo(Map.of(held, Set.of(a)));
      assertThat(late.rows()).isEmpty();
      assertThat(late.claimedElsewhere()).containsOnly(LockKey.of(free));
      assertThat(late.holders().get(loans)).hasSize(2);
    }
  }

  @Test
  void aListByKeysFollowsTheCurrentValuesPageByPage() {
    declare(ALL);
    alice.commit(newAccount("a", "DE1", 9), newAccount("b", "DE2", 9));
    List<Revision> loans =
        IntStream.range(0, 5).mapToObj(id -> alice.save(newLoan("" + id, "a", "1 USD"))).toList();
    alice.commit(delete(loans.get(1)), update(loans.get(3), "account", "accounts/b"));
    IndexKey ofA = ACCOUNT.key(List.of("accounts/a"));
    IndexKey ofB = ACCOUNT.key(List.of("accounts/b"));

    assertThat(list("loans/", false, ofA)).containsExactly("loans/0", "loans/2", "loans/4");
    assertThat(list("loans/", true, ofA))
        .containsExactly("loans/0", "loans/1", "loans/2", "loans/4");
    assertThat(list("loans/", false, ofB, ofB)).containsExactly("loans/3");
    assertThat(list("loans/", true, ofA, ofB)).isEmpty();
    assertThat(list("accounts/", true, ofA)).isEmpty();
  }

  @Test
  void theNamesOfAPatternIncludeDeletedRecordsAndNoChildren() {
    declare("plain");
    alice.commit(newAccount("a", "", 0), newAccount("a-1", "", 0));
    alice.save(delete(alice.save(newAccount("b", "", 0))));
    alice.save(newCard("a", "1"));

    assertThat(StoreContract.<RecordName>all(page -> store.survey().names("accounts/ID", page)))
        .map(RecordName::value)
        .containsExactly("accounts/a", "accounts/a-1", "accounts/b");
    assertThat(
            StoreContract.<RecordName>all(
                page -> store.survey().names("accounts/ID/cards/ID", page)))
        .map(RecordName::value)
        .containsExactly("accounts/a/cards/1");
  }

  @Test
  void duplicatesAreUndeletedAndHaveAllTheValuesAlike() {
    declare("plain");
    Index both = new Index("accounts/ID", List.of("iban", "limit"), Index.Role.UNIQUE, null);
    Index perAccount =
        new Index("accounts/ID/cards/ID", List.of(Index.PARENT, "iban"), Index.Role.UNIQUE, null);
    String awkward = "it's \\u0000 \"é\"";
    alice.save(delete(alice.save(newAccount("gone", awkward, 1))));
    alice.commit(newAccount("a", awkward, 1), newAccount("b", null, 1), newAccount("c", null, 1));
    alice.commit(newCard("a", "1"), newCard("b", "1"));
    assertThat(store.survey().duplicate(IBAN)).isEmpty();
    assertThat(store.survey().duplicate(perAccount)).isEmpty();

    alice.commit(newAccount("d", awkward, 2), newCard("b", "2"));

    assertThat(store.survey().duplicate(IBAN))
        .map(RecordName::value)
        .containsExactly("accounts/a", "accounts/d");
    assertThat(store.survey().duplicate(both)).isEmpty();
    assertThat(store.survey().duplicate(perAccount))
        .map(RecordName::value)
        .containsExactly("accounts/b/cards/1", "accounts/b/cards/2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"accounts/nobody", "accounts/gone", "loans/fine", "accounts/a/cards/1", ""})
  void aReferenceDanglesUnlessItNamesAnUndeletedRecordOfItsTarget(String target) {
    declare("plain");
    alice.save(delete(alice.save(newAccount("gone", "", 0))));
    alice.save(delete(alice.save(newLoan("deleted", "nobody", "1 USD"))));
    alice.commit(newAccount("a", "", 0), newLoan("fine", "a", "1 USD"), newCard("a", "1"));
    Revision loan = alice.save(update(alice.save(newLoan("x", "a", "1 USD")), "account", null));
    assertThat(store.survey().dangling(ACCOUNT)).isEmpty();

    alice.save(update(loan, "account", target));

    assertThat(store.survey().dangling(ACCOUNT)).contains(loan.name());
  }

  @Test
  void aScanGivesEachUndeletedRecordAfterThoseThatCountTowardsIt() {
    declare("plain");
    alice.save(delete(alice.save(newAccount("gone", "", 0))));
    alice.save(delete(alice.save(newLoan("deleted", "a", "1 USD"))));
    alice.commit(
        newAccount("a", "", 0), newAccount("b", "", 0), newAccount("z", "", 0), newCard("a", "1"));
    alice.commit(
        newLoan("x", "gone", "1 USD"), newLoan("y", "nobody", "1 USD"), newLoan("0", "z", "1 USD"));
    List<String> ids = IntStream.range(100, 170).mapToObj(String::valueOf).toList();
    alice.commit(ids.stream().map(id -> newLoan(id, "a", "1 USD")).toArray(Write[]::new));

    List<String> expected =
        new ArrayList<>(ids.stream().map(id -> "exposure loans/" + id).toList());
    expected.addAll(List.of("accounts/a", "accounts/b", "exposure loans/0", "accounts/z"));
    assertThat(scanAccounts()).isEqualTo(expected);
  }

  protected final List<String> scanAccounts() {
    List<String> seen = new ArrayList<>();
    store
        .survey()
        .scan(
            new Bank().compile(ALL.getBytes(UTF_8)).get(0),
            (total, counted) -> seen.add(total.name() + " " + counted.name()),
            record -> seen.add(record.name().value()));
    return seen;
  }

  protected final WritePort.Transaction begin() {
    return store.writes().begin(Long.MAX_VALUE);
  }

  private static Write newCard(String account, String id) {
    return Edits.create("accounts/" + account + "/cards/", id, patch("iban", "same"), "");
  }

  private List<String> list(String collection, boolean showDeleted, IndexKey... keys) {
    var query = new ReadPort.RecordQuery(collection, SearchKeys.NONE, List.of(keys), showDeleted);
    return StoreContract.all(page -> store.records().list(query, page)).stream()
        .map(record -> record.revision().name().value())
        .toList();
  }
}
