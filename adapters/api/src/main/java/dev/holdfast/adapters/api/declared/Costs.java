package dev.holdfast.adapters.api.declared;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.StructType;
import dev.cel.runtime.CelEvaluationListener;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What each node of one expression costs, since cel-java counts nothing. Every value is paid for
 * before the node above uses it. Most nodes do no more work than that, and the rest are listed
 * here.
 */
final class Costs {
  private static final Set<CelKind> MAY_BE_LONG = Set.of(CelKind.LIST, CelKind.MAP, CelKind.DYN);

  /** What a node pays besides its value. */
  private interface Extra {
    /** Sizes are by node: 0 if it gave no value, or else 1 and the length of any text. */
    void spend(Work work, Object value, int[] sizes);
  }

  private final Extra[] extras;

  Costs(CelAbstractSyntaxTree ast, List<CelExpr> nodes, CelTypeProvider types, Regexes regexes) {
    extras = new Extra[nodes.stream().mapToInt(Costs::id).max().orElse(0) + 1];
    for (CelExpr node : nodes) {
      if (node.getKind() == Kind.CALL) {
        addCall(node, regexes);
      } else if (convertsUnseen(node, ast, types)) {
        add(node, (work, value, sizes) -> work.spendOnRecord());
      }
    }
  }

  CelEvaluationListener chargedTo(Work work) {
    int[] sizes = new int[extras.length];
    return (node, value) -> {
      work.spendOn(value);
      sizes[id(node)] = value instanceof String text ? 1 + text.length() : 1;
      Extra extra = extras[id(node)];
      if (extra != null) {
        extra.spend(work, value, sizes);
      }
    };
  }

  private void addCall(CelExpr call, Regexes regexes) {
    List<CelExpr> operands = new ArrayList<>(call.call().args());
    call.call().target().ifPresent(target -> operands.add(0, target));
    int first = id(operands.get(0));
    CelExpr last = operands.get(operands.size() - 1);
    switch (call.call().function()) {
      case "contains" ->
          add(last, (work, value, sizes) -> work.spendOnSearch(sizes[first], sizes[id(last)] / 8));
      case "matches" -> {
        if (last.constantOrDefault().getKind() != CelConstant.Kind.STRING_VALUE) {
          throw new InvalidValueException("matches takes its regular expression as a literal");
        }
        int instructions = regexes.add(last.constant().stringValue());
        add(last, (work, value, sizes) -> work.spendOnSearch(sizes[first], instructions));
      }
      // These go on after an operand has failed.
      case "_||_", "_&&_" ->
          add(
              call,
              (work, value, sizes) -> {
                work.spend(
                    sizes[first] == 0 || !(value instanceof Boolean) ? Work.FAILURE_STEPS : 0);
                sizes[first] = 0;
              });
      default -> {}
    }
  }

  private void add(CelExpr node, Extra extra) {
    Extra earlier = extras[id(node)];
    extras[id(node)] =
        earlier == null
            ? extra
            : (work, value, sizes) -> {
              earlier.spend(work, value, sizes);
              extra.spend(work, value, sizes);
            };
  }

  /**
   * In {@code this.map.key} and {@code has(this.list)}, CEL converts a whole that it never shows.
   */
  private static boolean convertsUnseen(
      CelExpr node, CelAbstractSyntaxTree ast, CelTypeProvider types) {
    if (node.getKind() != Kind.SELECT) {
      return false;
    }
    CelExpr operand = node.select().operand();
    CelType owner = ast.getTypeOrThrow(operand.id());
    return MAY_BE_LONG.contains(owner.kind())
        || convertsUnseen(operand, ast, types)
        || (node.select().testOnly()
            && types
                .findType(owner.name())
                .flatMap(type -> ((StructType) type).findField(node.select().field()))
                .filter(field -> MAY_BE_LONG.contains(field.type().kind()))
                .isPresent());
  }

  private static int id(CelExpr node) {
    return (int) node.id();
  }
}
