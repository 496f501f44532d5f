package dev.holdfast.application.kinds;

import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.SurveyPort;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Proposal;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** A rule that stored records break, and one of them. */
public record BrokenRule(String pattern, String rule, long records, RecordName example) {

  /** Asks only the rules that look at a record alone: the others judge saves. */
  static List<BrokenRule> find(List<Kind> kinds, SurveyPort stored, Actor actor) {
    Map<List<String>, BrokenRule> found = new LinkedHashMap<>();
    for (Kind kind : kinds) {
      List<Rule> rules = kind.rules().stream().filter(rule -> rule.fields() != null).toList();
      Map<String, Map<String, BigDecimal>> totals = new HashMap<>();
      BiConsumer<String, RecordName> count =
          (rule, name) ->
              found.merge(
                  List.of(kind.pattern(), rule),
                  new BrokenRule(kind.pattern(), rule, 1, name),
                  (first, next) ->
                      new BrokenRule(first.pattern, rule, first.records + 1, first.example));
      if (!rules.isEmpty() || !kind.totals().isEmpty()) {
        stored.scan(
            kind,
            (total, counted) -> add(total, counted, totals),
            record -> {
              kind.totals().forEach(total -> totals.putIfAbsent(total.name(), Map.of()));
              Proposal asItIs = new Proposal(null, record.fields(), actor, totals, new Budget());
              rules.forEach(
                  rule ->
                      rule.test()
                          .apply(asItIs)
                          .ifPresent(violation -> count.accept(nameOf(violation), record.name())));
              totals.clear();
            });
      }
    }
    return List.copyOf(found.values());
  }

  /** Invalid values count by their top-level field, or each key of a map would have a line. */
  private static String nameOf(Violation violation) {
    String subject = violation.subject();
    return subject.isEmpty() ? "(the record)" : subject.replaceFirst("(?s)[.\\[].*", "");
  }

  private static void add(
      Total total, Revision counted, Map<String, Map<String, BigDecimal>> totals) {
    try {
      total
          .amount()
          .apply(counted.fields(), new Budget())
          .ifPresent(
              amount ->
                  totals
                      .computeIfAbsent(total.name(), name -> new HashMap<>())
                      .merge(amount.currency(), amount.value(), BigDecimal::add));
    } catch (InvalidValueException cannotCount) {
      throw new InvalidDeclarationException(
          List.of(
              new InvalidDeclarationException.Problem(
                  counted.name().value(), cannotCount.problem())));
    }
  }
}
