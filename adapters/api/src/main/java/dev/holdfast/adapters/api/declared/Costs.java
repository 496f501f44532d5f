package dev.holdfast.adapters.api.declared;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.runtime.CelEvaluationListener;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What each node of one expression costs, since cel-java counts nothing. Every value is paid for
 * before the node above uses it. Most nodes do no more work than that, and the rest are listed
 * here.
 */
final class Costs {

  /** What a node pays besides its value. */
  private interface Extra {
    /** Sizes are by node: 0 if it gave no value, or else 1 and the length of any text. */
    void spend(Work work, Object value, int[] sizes);
  }

  private final Extra[] extras;

  /** The variables of which one field is read, and that need not pay for the others. */
  private final BitSet free = new BitSet();

  Costs(List<CelExpr> nodes, Regexes regexes) {
    extras = new Extra[nodes.stream().mapToInt(Costs::id).max().orElse(0) + 1];
    for (CelExpr node : nodes) {
      if (node.getKind() == Kind.CALL) {
        addCall(node, regexes);
      }
    }
  }

  CelEvaluationListener chargedTo(Work work) {
    int[] sizes = new int[extras.length];
    return (node, value) -> {
      work.spendOn(free.get(id(node)) ? true : value);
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
          add(last, (work, value, sizes) -> work.spendOnSearch(sizes[first], sizes[id(last)] / 4));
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
      default -> {
        if (OwnOverloads.ON_ONE_FIELD.contains(call.call().function())
            && operands.get(0).getKind() == Kind.IDENT) {
          free.set(first);
        }
      }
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

  private static int id(CelExpr node) {
    return (int) node.id();
  }
}
