package dev.holdfast.adapters.api.declared;

import static dev.cel.common.CelFunctionDecl.newFunctionDeclaration;
import static dev.cel.common.CelOverloadDecl.newGlobalOverload;

import dev.cel.checker.CelCheckerBuilder;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.TypeParamType;
import dev.cel.compiler.CelCompilerLibrary;
import dev.cel.parser.CelMacro;
import dev.cel.parser.CelMacroExprFactory;
import dev.cel.parser.CelParserBuilder;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntimeBuilder;
import dev.cel.runtime.CelRuntimeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * CEL's standard macros. The library's own {@code map} and {@code filter} copy their result at each
 * item, which takes seconds for a long list, so these collect it where the library does not look.
 */
final class ListMacros implements CelCompilerLibrary, CelRuntimeLibrary {
  private static final String ADD = "@add";
  private static final String FINISH = "@finish";

  private record Collected(List<Object> items) {}

  @Override
  public void setParserOptions(CelParserBuilder parser) {
    parser
        .setStandardMacros(
            CelStandardMacro.HAS,
            CelStandardMacro.ALL,
            CelStandardMacro.EXISTS,
            CelStandardMacro.EXISTS_ONE)
        .addMacros(
            CelMacro.newReceiverMacro(
                "map", 2, (make, list, args) -> loop(make, list, args.get(0), null, args.get(1))),
            CelMacro.newReceiverMacro(
                "map",
                3,
                (make, list, args) -> loop(make, list, args.get(0), args.get(1), args.get(2))),
            CelMacro.newReceiverMacro(
                "filter",
                2,
                (make, list, args) -> loop(make, list, args.get(0), args.get(1), args.get(0))));
  }

  @Override
  public void setCheckerOptions(CelCheckerBuilder checker) {
    CelType item = TypeParamType.create("T");
    CelType list = ListType.create(item);
    checker.addFunctionDeclarations(
        newFunctionDeclaration(ADD, newGlobalOverload(ADD, list, list, item)),
        newFunctionDeclaration(FINISH, newGlobalOverload(FINISH, list, list)));
  }

  @Override
  public void setRuntimeOptions(CelRuntimeBuilder runtime) {
    runtime.addFunctionBindings(
        CelFunctionBinding.from(ADD, Object.class, Object.class, ListMacros::add),
        CelFunctionBinding.from(FINISH, Object.class, soFar -> collected(soFar).items()));
  }

  private static Optional<CelExpr> loop(
      CelMacroExprFactory make,
      CelExpr list,
      CelExpr variable,
      @Nullable CelExpr condition,
      CelExpr item) {
    if (variable.getKind() != CelExpr.ExprKind.Kind.IDENT) {
      return Optional.of(make.reportError("The argument must be a simple name"));
    }
    String result = make.getAccumulatorVarName();
    CelExpr add = make.newGlobalCall(ADD, make.newIdentifier(result), item);
    return Optional.of(
        make.fold(
            variable.ident().name(),
            list,
            result,
            make.newList(),
            make.newBoolLiteral(true),
            condition == null
                ? add
                : make.newGlobalCall("_?_:_", condition, add, make.newIdentifier(result)),
            make.newGlobalCall(FINISH, make.newIdentifier(result))));
  }

  private static Collected add(Object soFar, Object item) {
    Collected collected = collected(soFar);
    collected.items().add(item);
    return collected;
  }

  /** Before the first item, it is the empty list. */
  private static Collected collected(Object soFar) {
    return soFar instanceof Collected collected ? collected : new Collected(new ArrayList<>());
  }
}
