package dev.holdfast.adapters.api.declared;

import static java.util.Objects.requireNonNull;

import build.buf.validate.FieldRules;
import build.buf.validate.MessageRules;
import build.buf.validate.Rule;
import build.buf.validate.ValidateProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructTypeReference;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compiles what {@link ConstraintWalk} checks: the CEL in buf.validate options, and their cost. */
final class CustomConstraints {
  /** Each value may become a violation, which takes memory. */
  private static final int STEPS_PER_VALUE = 10;

  record Check(Rule rule, Expression expression) {
    /** What its violations are found under, if it is on the message of a kind. */
    String part() {
      return "cel " + rule.getId() + " " + rule.getExpression();
    }
  }

  /**
   * What is asked of a field's value, or of each item, key or value in it.
   *
   * @param instructions of its regular expression, or what its search for a text is worth
   * @param inner for a list's items, or for a map's keys and values
   */
  record Demands(
      FieldDescriptor field,
      FieldRules rules,
      int steps,
      int instructions,
      List<Check> checks,
      List<Demands> inner) {}

  record MessageDemands(int steps, List<Check> checks, List<Demands> fields) {}

  private final Expressions expressions;
  private final Regexes regexes;
  private final Report report;
  private final Map<Descriptor, MessageDemands> byType = new HashMap<>();
  private boolean sound = true;

  CustomConstraints(Expressions expressions, Regexes regexes, Report report) {
    this.expressions = expressions;
    this.regexes = regexes;
    this.report = report;
  }

  /** Compiles the constraints of these types, and tells whether the library may be given them. */
  boolean learn(List<Descriptor> types) {
    for (Descriptor type : types) {
      if (!type.getOptions().getMapEntry() && !OwnFiles.claimsSymbol(type.getFullName())) {
        byType.computeIfAbsent(type, this::compile);
      }
    }
    return sound;
  }

  /** The fields that each of the CEL rules on a kind's own message reads. */
  Map<String, Set<String>> partsOf(DeclaredKind kind) {
    Map<String, Set<String>> parts = new LinkedHashMap<>();
    for (Check check : requireNonNull(byType.get(kind.type())).checks()) {
      report.attempt(kind.type(), "buf.validate", () -> kind.requireStored(check.expression()));
      parts.put(check.part(), kind.fieldsReadBy(check.expression()));
    }
    return parts;
  }

  /** Throws {@link InvalidValueException} if all of them together pass the work limit. */
  void check(Message record, Findings findings, Budget budget) {
    new ConstraintWalk(byType, new Work(record.getSerializedSize(), budget), findings)
        .message(record, null, () -> "");
  }

  private MessageDemands compile(Descriptor type) {
    MessageRules rules = type.getOptions().getExtension(ValidateProto.message);
    List<Demands> fields = new ArrayList<>();
    for (FieldDescriptor field : type.getFields()) {
      FieldRules own = field.getOptions().getExtension(ValidateProto.field);
      if (own.getSerializedSize() > 0 || field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
        fields.add(compile(field, field, own, expressions.typeOf(field), field.isRepeated()));
      }
    }
    CelType self = StructTypeReference.create(type.getFullName());
    return new MessageDemands(
        type.getFields().size()
            + STEPS_PER_VALUE * (type.getRealOneofs().size() + rules.getOneofCount()),
        checks(type, rules.getCelList(), rules.getCelExpressionList(), self),
        fields);
  }

  private Demands compile(
      FieldDescriptor where, FieldDescriptor field, FieldRules rules, CelType type, boolean whole) {
    List<Demands> inner = new ArrayList<>();
    if (whole && field.isMapField()) {
      List<FieldDescriptor> entry = field.getMessageType().getFields();
      inner.add(
          compile(where, entry.get(0), rules.getMap().getKeys(), type.parameters().get(0), false));
      inner.add(
          compile(
              where, entry.get(1), rules.getMap().getValues(), type.parameters().get(1), false));
    } else if (whole) {
      inner.add(
          compile(where, field, rules.getRepeated().getItems(), type.parameters().get(0), false));
    }
    String regex = rules.getString().getPattern() + rules.getBytes().getPattern();
    Optional<Integer> instructions =
        regex.isEmpty()
            ? Optional.of(0)
            : report.attempt(where, "buf.validate", () -> regexes.add(regex));
    sound &= instructions.isPresent();
    int size = rules.getSerializedSize();
    int sought =
        rules.getString().getContains().length()
            + rules.getString().getNotContains().length()
            + rules.getBytes().getContains().size();
    return new Demands(
        field,
        rules,
        size == 0 ? 0 : STEPS_PER_VALUE + size / 16,
        instructions.orElse(0) + sought / 4,
        checks(where, rules.getCelList(), rules.getCelExpressionList(), type),
        inner);
  }

  private List<Check> checks(
      GenericDescriptor where, List<Rule> rules, List<String> bare, CelType self) {
    Map<String, CelType> variables = Map.of(Expression.THIS, self, "now", SimpleType.TIMESTAMP);
    return Stream.concat(
            bare.stream().map(text -> Rule.newBuilder().setExpression(text).build()),
            rules.stream())
        .flatMap(
            rule ->
                report
                    .attempt(
                        where,
                        ("buf.validate " + rule.getId()).trim(),
                        () ->
                            expressions
                                .compile(rule.getExpression(), where.getFile(), variables)
                                .giving(SimpleType.BOOL, SimpleType.STRING))
                    .map(expression -> new Check(rule, expression))
                    .stream())
        .toList();
  }
}
