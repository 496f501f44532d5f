package dev.holdfast.adapters.api.declared;

import com.google.common.base.Throwables;
import com.google.protobuf.Message;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One checked CEL expression.
 *
 * @param variables those that it reads
 */
record Expression(
    CelAbstractSyntaxTree ast,
    List<CelExpr> nodes,
    Set<String> variables,
    CelRuntime.Program program,
    Costs costs) {
  static final String THIS = "this";

  boolean gives(CelType type) {
    return CelTypes.format(ast.getResultType()).equals(CelTypes.format(type));
  }

  /** Throws {@link InvalidValueException} unless it gives one of these. */
  Expression giving(CelType... types) {
    if (Stream.of(types).noneMatch(this::gives)) {
      throw new InvalidValueException(
          "must give %s, not %s"
              .formatted(
                  Stream.of(types).map(CelTypes::format).collect(Collectors.joining(" or ")),
                  CelTypes.format(ast.getResultType())));
    }
    return this;
  }

  /** The fields of {@code this} that it reads, or nothing if it uses the message whole. */
  Optional<Set<String>> fieldsOfThis() {
    List<String> fields =
        selections().filter(each -> isThis(each.operand())).map(CelExpr.CelSelect::field).toList();
    return fields.size() == nodes.stream().filter(Expression::isThis).count()
        ? Optional.of(Set.copyOf(fields))
        : Optional.empty();
  }

  /** The fields that it reads from any message of this type. */
  Stream<String> fieldsOf(String type) {
    return selections()
        .filter(each -> ast.getTypeOrThrow(each.operand().id()).name().equals(type))
        .map(CelExpr.CelSelect::field);
  }

  /** Its text, and the numbers that the enum values in it stand for. */
  String formula() {
    return ast.getSource().getContent().toString()
        + nodes.stream()
            .flatMap(node -> ast.getReference(node.id()).stream())
            .flatMap(reference -> reference.value().stream())
            .map(constant -> " " + constant.int64Value())
            .collect(Collectors.joining());
  }

  /** For an expression over {@code this} alone. */
  Object evaluate(Message record, Budget budget) {
    return evaluate(
        name -> name.equals(THIS) ? Optional.of(record) : Optional.empty(),
        new Work(record.getSerializedSize(), budget));
  }

  /** Throws {@link InvalidValueException} with the cause if it fails. */
  Object evaluate(CelVariableResolver values, Work work) {
    try {
      return program.trace(values, costs.chargedTo(work));
    } catch (CelEvaluationException failure) {
      work.spend(0);
      throw new InvalidValueException(cause(failure));
    }
  }

  /** The library's own words quote values, which the caller may have no right to read. */
  private static String cause(CelEvaluationException failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof InvalidValueException own) {
        return own.problem();
      }
    }
    return switch (failure.getErrorCode()) {
      case ATTRIBUTE_NOT_FOUND -> "it read a key that a map lacks";
      case INDEX_OUT_OF_BOUNDS -> "it read past the end of a list";
      case DIVIDE_BY_ZERO -> "it divided by zero";
      case BAD_FORMAT -> "it could not convert a value";
      case NUMERIC_OVERFLOW -> "a number grew too large";
      default ->
          Throwables.getRootCause(failure) instanceof ArithmeticException
              ? "a number grew too large"
              : "it gave a function a value that the function does not take";
    };
  }

  private Stream<CelExpr.CelSelect> selections() {
    return nodes.stream().filter(node -> node.getKind() == Kind.SELECT).map(CelExpr::select);
  }

  private static boolean isThis(CelExpr node) {
    return node.identOrDefault().name().equals(THIS);
  }
}
