package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.holdfast.adapters.api.message.KindMessages;
import dev.holdfast.domain.kind.Proposal;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.v1.KindOptions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One kind's immutable fields, rules and approvals, in that order. */
final class SiteRules {
  private static final int MAX_RULES = 32;
  private static final int MAX_MESSAGE_LENGTH = 300;
  private static final String IMMUTABLE = "IMMUTABLE";
  private static final String FAILED = "EXPRESSION_FAILED";
  private static final String TOTALS = "totals.";
  private static final Set<String> OF_THE_SAVE = Set.of("old", "creating", "operator", "roles");

  private final DeclaredKind kind;
  private final Expressions expressions;
  private final Map<String, CelType> variables = new HashMap<>();
  private final Set<String> ids = new HashSet<>(Set.of(IMMUTABLE, FAILED));
  private final List<Rule> rules = new ArrayList<>();

  SiteRules(
      DeclaredKind kind, Map<String, CelType> totals, Expressions expressions, Report report) {
    this.kind = kind;
    this.expressions = expressions;
    variables.put("old", kind.celType());
    variables.put("creating", SimpleType.BOOL);
    variables.put("operator", SimpleType.STRING);
    variables.put("roles", ListType.create(SimpleType.STRING));
    totals.forEach((name, type) -> variables.put(TOTALS + name, type));
    kind.storedFields().stream()
        .filter(field -> KindMessages.optionsOf(field).getImmutable())
        .forEach(field -> rules.add(immutable(field)));
    KindOptions options = kind.options();
    int count = options.getRulesCount() + options.getApprovalsCount();
    if (report.limit(count, MAX_RULES, kind.where(), "rules and approvals")) {
      for (KindOptions.Rule rule : options.getRulesList()) {
        report.attempt(kind.where(), "rule " + rule.getId(), () -> rules.add(compile(rule, false)));
      }
      for (KindOptions.Rule rule : options.getApprovalsList()) {
        report.attempt(
            kind.where(), "approval " + rule.getId(), () -> rules.add(compile(rule, true)));
      }
    }
  }

  List<Rule> all() {
    return rules;
  }

  /** Clearing is a change too, or two saves could do what one may not. */
  private static Rule immutable(FieldDescriptor field) {
    String name = field.getName();
    Optional<Violation> changed =
        Optional.of(Violation.ofRule(IMMUTABLE, name + " never changes once it is set"));
    return Rule.ofEverySave(
        save -> {
          Fields before = Objects.requireNonNullElse(save.before(), Fields.EMPTY);
          Map<String, String> entries = field.isRepeated() ? before.entriesOf(name) : Map.of();
          if (before.get(name) == null && entries.isEmpty()) {
            return Optional.empty();
          }
          boolean same =
              Objects.equals(before.get(name), save.after().get(name))
                  && (!field.isRepeated() || entries.equals(save.after().entriesOf(name)));
          return same ? Optional.empty() : changed;
        });
  }

  private Rule compile(KindOptions.Rule rule, boolean approval) {
    String id = rule.getId();
    Report.check(id.matches("[A-Za-z][A-Za-z0-9_]{0,62}"), "needs an id such as WITHIN_LIMIT");
    Report.check(ids.add(id), "has an id that is already taken");
    Report.check(
        rule.getMessage().length() <= MAX_MESSAGE_LENGTH,
        "must have a message of at most " + MAX_MESSAGE_LENGTH + " characters");
    Expression test =
        kind.compile(expressions, rule.getExpression(), variables).giving(SimpleType.BOOL);
    Set<String> totals =
        test.variables().stream()
            .filter(name -> name.startsWith(TOTALS))
            .map(name -> name.substring(TOTALS.length()))
            .collect(Collectors.toUnmodifiableSet());
    boolean ofTheSave = !Collections.disjoint(test.variables(), OF_THE_SAVE);
    Report.check(totals.isEmpty() || !approval, "cannot read totals");
    Report.check(
        totals.isEmpty() || !ofTheSave,
        "reads totals, so it is also checked when other records are saved, and can read only this"
            + " besides");
    String fallback = approval ? "it meets the condition " + id : "it breaks the rule " + id;
    Violation violation =
        new Violation(
            approval ? Violation.Type.APPROVAL : Violation.Type.RULE,
            id,
            rule.getMessage().isEmpty() ? fallback : rule.getMessage());
    return new Rule(
        approval || ofTheSave ? null : kind.fieldsReadBy(test),
        totals,
        save -> {
          try {
            return holds(test, save) == approval ? Optional.of(violation) : Optional.empty();
          } catch (InvalidValueException failure) {
            return Optional.of(
                Violation.ofRule(FAILED, "the rule " + id + " failed: " + failure.problem()));
          }
        });
  }

  private boolean holds(Expression test, Proposal save) {
    Map<String, Object> values = new HashMap<>();
    int bytes = 0;
    for (String name : test.variables()) {
      Object value = valueOf(name, save);
      values.put(name, value);
      bytes += value instanceof Message message ? message.getSerializedSize() : 0;
    }
    return test.evaluate(
            name -> Optional.ofNullable(values.get(name)), new Work(bytes, save.budget()))
        .equals(true);
  }

  private Object valueOf(String variable, Proposal save) {
    return switch (variable) {
      case Expression.THIS -> kind.after(save.after());
      case "old" -> kind.before(Objects.requireNonNullElse(save.before(), Fields.EMPTY));
      case "creating" -> save.before() == null;
      case "operator" -> save.actor().operator().name();
      case "roles" -> save.actor().roles().stream().sorted().toList();
      default -> total(variable, save);
    };
  }

  private Object total(String variable, Proposal save) {
    Map<String, BigDecimal> amounts =
        save.totals().getOrDefault(variable.substring(TOTALS.length()), Map.of());
    try {
      return Amounts.TYPE.equals(variables.get(variable))
          ? Amounts.of(amounts)
          : amounts.getOrDefault("", BigDecimal.ZERO).longValueExact();
    } catch (ArithmeticException tooLarge) {
      throw new InvalidValueException("a number grew too large");
    }
  }
}
