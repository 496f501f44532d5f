package dev.holdfast.adapters.api.declared;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelContainer;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ProtoMessageTypeProvider;
import dev.cel.common.types.StructType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.extensions.CelStringExtensions.Function;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compiles the CEL of one declaration. */
final class Expressions {
  private static final int MAX_EXPRESSIONS = 500;
  private static final int MAX_LENGTH_OF_ALL = 50_000;
  private static final int MAX_LENGTH = 2_000;
  private static final int MAX_LOOPS = 10;

  private static final CelOptions OPTIONS =
      CelOptions.current()
          .enableHeterogeneousNumericComparisons(true)
          .maxParseRecursionDepth(32)
          .build();

  /** Those whose work and result are no larger than their text. */
  private static final CelStringExtensions STRINGS =
      CelExtensions.strings(
          Function.CHAR_AT,
          Function.LOWER_ASCII,
          Function.UPPER_ASCII,
          Function.SUBSTRING,
          Function.TRIM);

  private final Regexes regexes;
  private final CelTypeProvider types;
  private final CelRuntime runtime;
  private int count;
  private int characters;

  Expressions(Collection<FileDescriptor> files, Regexes regexes) {
    this.regexes = regexes;
    types = ProtoMessageTypeProvider.newBuilder().addFileDescriptors(files).build();
    runtime =
        CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .addFileTypes(files)
            .addLibraries(new Amounts(), new ListMacros(), STRINGS)
            .addFunctionBindings(OwnOverloads.bindings(regexes))
            .build();
  }

  CelType typeOf(FieldDescriptor field) {
    StructType owner =
        (StructType) types.findType(field.getContainingType().getFullName()).orElseThrow();
    return owner.findField(field.getName()).orElseThrow().type();
  }

  /**
   * Throws {@link InvalidValueException} with what is wrong.
   *
   * @param file in whose package the names of types are looked up
   */
  Expression compile(String text, FileDescriptor file, Map<String, CelType> variables) {

    Report.check(!text.isBlank(), "needs an expression");
    Report.check(text.length() <= MAX_LENGTH, "must have at most " + MAX_LENGTH + " characters");
    characters += text.length();
    Report.check(
        ++count <= MAX_EXPRESSIONS && characters <= MAX_LENGTH_OF_ALL,
        "a declaration has at most 500 expressions, with 50,000 characters in all");
    CelCompilerBuilder builder =
        CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setTypeProvider(types)
            .setContainer(CelContainer.ofName(file.getPackage()))
            .addLibraries(new Amounts(), new ListMacros(), STRINGS);
    variables.forEach(builder::addVar);
    CelCompiler compiler = builder.build();
    try {
      CelAbstractSyntaxTree parsed = compiler.parse(text).getAst();
      requireCheckable(nodesOf(parsed.getExpr()), variables);
      CelAbstractSyntaxTree ast = compiler.check(parsed).getAst();
      CelAbstractSyntaxTree toRun = OwnOverloads.in(ast);
      List<CelExpr> nodes = nodesOf(ast.getExpr());
      return new Expression(
          ast,
          nodes,
          nodes.stream()
              .map(node -> node.identOrDefault().name())
              .filter(variables::containsKey)
              .collect(Collectors.toUnmodifiableSet()),
          runtime.createProgram(toRun),
          new Costs(nodesOf(toRun.getExpr()), regexes));
    } catch (CelValidationException wrong) {
      var first = wrong.getErrors().get(0);
      throw new InvalidValueException(
          first.getMessage() + ", at column " + (first.getSourceLocation().getColumn() + 1));
    } catch (CelEvaluationException wrong) {
      throw new InvalidValueException(requireNonNull(wrong.getMessage()));
    }
  }

  /**
   * The type checker itself would fill the heap if each loop's variable could have a type several
   * times as large as the last one's: by {@code .map(x, {x: x})}, or by ranging over {@code []}.
   */
  private static void requireCheckable(List<CelExpr> nodes, Map<String, CelType> variables) {
    List<CelExpr.CelComprehension> loops =
        nodes.stream()
            .filter(node -> node.getKind() == Kind.COMPREHENSION)
            .map(CelExpr::comprehension)
            .toList();
    Report.check(loops.size() <= MAX_LOOPS, "must have at most " + MAX_LOOPS + " loops");
    List<Long> starts = loops.stream().map(loop -> loop.accuInit().id()).toList();
    for (CelExpr.CelComprehension loop : loops) {
      Report.check(
          !variables.containsKey(loop.iterVar()),
          "cannot give a loop's variable the name " + loop.iterVar());
      Report.check(
          nodesOf(loop.iterRange()).stream()
              .noneMatch(node -> isEmptyLiteral(node) && !starts.contains(node.id())),
          "cannot have [] or {} in what a loop ranges over");
    }
    Report.check(
        nodes.stream()
            .flatMap(node -> node.mapOrDefault().entries().stream())
            .allMatch(entry -> entry.key().getKind() == Kind.CONSTANT),
        "must write a map's keys as literals");
  }

  private static boolean isEmptyLiteral(CelExpr node) {
    return (node.getKind() == Kind.LIST && node.list().elements().isEmpty())
        || (node.getKind() == Kind.MAP && node.map().entries().isEmpty());
  }

  private static List<CelExpr> nodesOf(CelExpr root) {
    return CelNavigableExpr.fromExpr(root).allNodes().map(CelNavigableExpr::expr).toList();
  }
}
