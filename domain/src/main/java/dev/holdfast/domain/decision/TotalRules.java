package dev.holdfast.domain.decision;

import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Proposal;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.state.StoredRecord;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a record's rules that read totals, whichever side has changed. */
final class TotalRules {
  private TotalRules() {}

  static Optional<Violation> check(
      Kind kind,
      @Nullable StoredRecord before,
      @Nullable StoredRecord after,
      Actor actor,
      Budget budget) {
    if (after == null || after.revision().deleted()) {
      return Optional.empty();
    }
    Proposal next = proposal(kind, after, actor, budget);
    Proposal last =
        before == null || before.revision().deleted()
            ? null
            : proposal(kind, before, actor, budget);
    for (Map.Entry<String, Map<String, BigDecimal>> total : next.totals().entrySet()) {
      if (total.getValue().size()
          > Math.max(1, last == null ? 0 : amounts(last, total.getKey()).size())) {
        return Optional.of(
            Violation.ofRule(
                "EXPRESSION_FAILED",
                "the total " + total.getKey() + " would add amounts in two currencies"));
      }
    }
    return kind.rules().stream()
        .filter(rule -> !rule.totals().isEmpty())
        .flatMap(rule -> check(rule, last, next).stream())
        .findFirst();
  }

  /** A record as it stands, with its totals. */
  private static Proposal proposal(Kind kind, StoredRecord record, Actor actor, Budget budget) {
    Map<String, Map<String, BigDecimal>> totals = new HashMap<>();
    kind.totals().forEach(total -> totals.put(total.name(), record.links().amountsOf(total.id())));
    return new Proposal(
        record.revision().fields(), record.revision().fields(), actor, totals, budget);
  }

  /** A record that already breaks the rule may stay as it is, and its totals may fall. */
  private static Optional<Violation> check(Rule rule, @Nullable Proposal last, Proposal next) {
    if (last == null || rule.concerns(last.after().diff(next.after()))) {
      return rule.test().apply(next);
    }
    if (rule.totals().stream()
        .allMatch(total -> amounts(last, total).equals(amounts(next, total)))) {
      return Optional.empty();
    }
    return rule.test()
        .apply(next)
        .filter(
            broken ->
                rule.totals().stream()
                        .anyMatch(total -> rises(amounts(last, total), amounts(next, total)))
                    || rule.test().apply(last).isEmpty());
  }

  private static boolean rises(Map<String, BigDecimal> from, Map<String, BigDecimal> to) {
    return Stream.concat(from.keySet().stream(), to.keySet().stream())
        .anyMatch(
            currency ->
                to.getOrDefault(currency, BigDecimal.ZERO)
                        .compareTo(from.getOrDefault(currency, BigDecimal.ZERO))
                    > 0);
  }

  private static Map<String, BigDecimal> amounts(Proposal record, String total) {
    return record.totals().getOrDefault(total, Map.of());
  }
}
