package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.ast.CelMutableExprConverter;
import dev.cel.common.ast.CelReference;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelFunctionBinding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends three things in a checked expression to Holdfast's code. cel-java would compare amounts as
 * messages, compile a regular expression at each use, and read large unsigned numbers as negative.
 */
final class OwnOverloads {
  private static final String MATCHES = "@matches";
  private static final String UNSIGNED_FIELD = "@unsigned_field";

  private OwnOverloads() {}

  @SuppressWarnings("Immutable") // The regular expressions are all added before any is used.
  static List<CelFunctionBinding> bindings(Regexes regexes) {
    return List.of(
        CelFunctionBinding.from(MATCHES, String.class, String.class, regexes::matches),
        CelFunctionBinding.from(UNSIGNED_FIELD, Message.class, String.class, OwnOverloads::read));
  }

  static CelAbstractSyntaxTree in(CelAbstractSyntaxTree ast) {
    CelMutableExpr root = CelMutableExprConverter.fromCelExpr(ast.getExpr());
    List<CelMutableExpr> nodes =
        CelNavigableMutableExpr.fromExpr(root)
            .allNodes()
            .map(CelNavigableMutableExpr::expr)
            .toList();
    long lastId = nodes.stream().mapToLong(CelMutableExpr::id).max().orElse(0);
    Map<Long, CelReference> references = new HashMap<>(ast.getReferenceMap());
    for (CelMutableExpr node : nodes) {
      if (node.getKind() == Kind.SELECT
          && isUnsigned(ast.getTypeOrThrow(node.id()))
          && ast.getTypeOrThrow(node.select().operand().id()).kind() == CelKind.STRUCT) {
        CelMutableExpr name =
            CelMutableExpr.ofConstant(++lastId, CelConstant.ofValue(node.select().field()));
        node.setCall(CelMutableCall.create(UNSIGNED_FIELD, node.select().operand(), name));
      }
      String overload = node.getKind() == Kind.CALL ? overloadOf(node.call(), ast) : null;
      if (overload != null) {
        references.put(node.id(), CelReference.newBuilder().addOverloadIds(overload).build());
      }
    }
    return CelAbstractSyntaxTree.newCheckedAst(
        CelMutableExprConverter.fromMutableExpr(root),
        ast.getSource(),
        references,
        ast.getTypeMap());
  }

  private static @Nullable String overloadOf(CelMutableCall call, CelAbstractSyntaxTree ast) {
    return switch (call.function()) {
      case UNSIGNED_FIELD -> UNSIGNED_FIELD;
      case "matches" -> MATCHES;
      default ->
          call.args().stream()
                  .allMatch(
                      each -> ast.getTypeOrThrow(each.id()).name().equals(Amounts.TYPE.name()))
              ? Amounts.EQUALITY.get(call.function())
              : null;
    };
  }

  private static boolean isUnsigned(CelType type) {
    return type.equals(SimpleType.UINT) || type.parameters().contains(SimpleType.UINT);
  }

  private static Object read(Message message, String name) {
    FieldDescriptor field = message.getDescriptorForType().findFieldByName(name);
    return ProtoValues.toCel(field, message.getField(field));
  }
}
