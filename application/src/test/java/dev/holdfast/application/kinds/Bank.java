package dev.holdfast.application.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.application.Writes;
import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.application.port.KindCompiler;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Proposal;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Schema;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Money;
import dev.holdfast.domain.write.Write;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Accounts and loans, made by hand. Its declarations are words that say what they have, such as
 * {@code "unique reference total"}.
 */
public final class Bank implements KindCompiler {
  private static final String ACCOUNTS = "accounts/ID";
  private static final String LOANS = "loans/ID";

  @Override
  public List<Kind> compile(byte[] declaration) {
    String has = new String(declaration, UTF_8);
    if (has.isEmpty()) {
      return List.of();
    }
    List<Rule> rules = new ArrayList<>();
    if (has.contains("total")) {
      rules.add(
          rule(
              "WITHIN_LIMIT",
              "limit",
              Set.of("exposure"),
              save ->
                  save.totals()
                          .get("exposure")
                          .getOrDefault("USD", BigDecimal.ZERO)
                          .compareTo(new BigDecimal(save.after().get("limit")))
                      <= 0));
    }
    if (has.contains("branch")) {
      rules.add(rule("HAS_BRANCH", "branch", Set.of(), save -> save.after().get("branch") != null));
    }
    Total exposure =
        new Total(
            ACCOUNTS,
            "exposure",
            LOANS,
            "account",
            "principal",
            (loan, budget) ->
                Optional.of(Money.parse(loan.get("principal")))
                    .map(money -> new Total.Amount(money.amount(), money.currency())));
    return List.of(
        kind(
            ACCOUNTS,
            rules,
            has.contains("unique")
                ? List.of(new Index(ACCOUNTS, List.of("iban"), Index.Role.UNIQUE, null))
                : List.of(),
            has.contains("total") ? List.of(exposure) : List.of()),
        kind(
            LOANS,
            List.of(),
            has.contains("reference")
                ? List.of(new Index(LOANS, List.of("account"), Index.Role.REFERENCE, ACCOUNTS))
                : List.of(),
            List.of()));
  }

  private static Kind kind(
      String pattern, List<Rule> rules, List<Index> indexes, List<Total> totals) {
    return new Kind(
        pattern,
        List.of(),
        List.of(),
        rules,
        (values, budget) -> values,
        indexes,
        totals,
        Schema.NONE);
  }

  private static Rule rule(String id, String field, Set<String> totals, Predicate<Proposal> holds) {
    return new Rule(
        Set.of(field),
        totals,
        save -> holds.test(save) ? Optional.empty() : Optional.of(Violation.ofRule(id, id)));
  }

  public static Write newAccount(String id, String iban, int limit) {
    return Edits.create(
        "accounts/", id, Writes.patch("iban", iban, "limit", String.valueOf(limit)), "");
  }

  public static Write newLoan(String id, String account, String principal) {
    return Edits.create(
        "loans/", id, Writes.patch("account", "accounts/" + account, "principal", principal), "");
  }
}
