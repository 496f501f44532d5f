package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.ast.CelMutableExpr.CelMutableSelect;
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
import java.util.Set;

/** Sends to Holdfast's code those parts of a checked expression that cel-java would do badly. */
final class OwnOverloads {
  private static final String MATCHES = "@matches";
  private static final String FIELD = "@field";
  private static final String HAS = "@has";
  private static final String SAME = "@same";

  /** They take a message and a field's name, and do not look at the rest of the message. */
  static final Set<String> ON_ONE_FIELD = Set.of(FIELD, HAS);

  private final CelAbstractSyntaxTree ast;
  private final Map<Long, CelReference> references;
  private long lastId;

  private OwnOverloads(CelAbstractSyntaxTree ast) {
    this.ast = ast;
    references = new HashMap<>(ast.getReferenceMap());
  }

  @SuppressWarnings("Immutable") // The regular expressions are all added before any is used.
  static List<CelFunctionBinding> bindings(Regexes regexes) {
    return List.of(
        CelFunctionBinding.from(MATCHES, String.class, String.class, regexes::matches),
        CelFunctionBinding.from(FIELD, Message.class, String.class, OwnOverloads::read),
        CelFunctionBinding.from(HAS, Message.class, String.class, OwnOverloads::has),
        CelFunctionBinding.from(SAME, Object.class, value -> value));
  }

  static CelAbstractSyntaxTree in(CelAbstractSyntaxTree ast) {
    return new OwnOverloads(ast).rewritten();
  }

  private CelAbstractSyntaxTree rewritten() {
    CelMutableExpr root = CelMutableExprConverter.fromCelExpr(ast.getExpr());
    List<CelMutableExpr> nodes =
        CelNavigableMutableExpr.fromExpr(root)
            .allNodes()
            .map(CelNavigableMutableExpr::expr)
            .toList();
    lastId = nodes.stream().mapToLong(CelMutableExpr::id).max().orElse(0);
    for (CelMutableExpr node : nodes) {
      if (node.getKind() == Kind.SELECT) {
        rewriteSelect(node);
      } else if (node.getKind() == Kind.CALL) {
        rewriteCall(node);
      }
    }
    return CelAbstractSyntaxTree.newCheckedAst(
        CelMutableExprConverter.fromMutableExpr(root),
        ast.getSource(),
        references,
        ast.getTypeMap());
  }

  /**
   * The library reads large unsigned numbers as negative. And in {@code has(this.list)} or {@code
   * this.map.key} it converts a whole list or map that {@link Costs} would never see.
   */
  private void rewriteSelect(CelMutableExpr node) {
    CelMutableSelect select = node.select();
    CelMutableExpr operand = select.operand();
    boolean ofMessage = typeOf(operand).kind() == CelKind.STRUCT;
    if (ofMessage && (select.testOnly() || isUnsigned(typeOf(node)))) {
      CelMutableExpr name =
          CelMutableExpr.ofConstant(++lastId, CelConstant.ofValue(select.field()));
      call(node, select.testOnly() ? HAS : FIELD, operand, name);
    } else if (!ofMessage || operand.getKind() != Kind.IDENT) {
      select.setOperand(CelMutableExpr.ofNotSet(++lastId));
      call(select.operand(), SAME, operand);
    }
  }

  /** The library compiles a regular expression at each use, and compares amounts as messages. */
  private void rewriteCall(CelMutableExpr node) {
    CelMutableCall call = node.call();
    String equality = Amounts.EQUALITY.get(call.function());
    if (call.function().equals("matches")) {
      bind(node, MATCHES);
    } else if (equality != null
        && call.args().stream().allMatch(each -> typeOf(each).name().equals(Amounts.TYPE.name()))) {
      bind(node, equality);
    }
  }

  private void call(CelMutableExpr node, String function, CelMutableExpr... operands) {
    node.setCall(CelMutableCall.create(function, operands));
    bind(node, function);
  }

  private void bind(CelMutableExpr node, String overload) {
    references.put(node.id(), CelReference.newBuilder().addOverloadIds(overload).build());
  }

  private CelType typeOf(CelMutableExpr node) {
    return ast.getTypeOrThrow(node.id());
  }

  private static boolean isUnsigned(CelType type) {
    return type.equals(SimpleType.UINT) || type.parameters().contains(SimpleType.UINT);
  }

  private static Object read(Message message, String name) {
    FieldDescriptor field = message.getDescriptorForType().findFieldByName(name);
    return ProtoValues.toCel(field, message.getField(field));
  }

  private static boolean has(Message message, String name) {
    FieldDescriptor field = message.getDescriptorForType().findFieldByName(name);
    return field.isRepeated() ? message.getRepeatedFieldCount(field) > 0 : message.hasField(field);
  }
}
