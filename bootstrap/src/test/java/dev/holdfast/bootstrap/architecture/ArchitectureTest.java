package dev.holdfast.bootstrap.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchitectureTest {
  private static final List<Rule.Violation> VIOLATIONS =
      Stream.of(Rule.values()).flatMap(rule -> rule.violations.stream()).toList();

  private static JavaClasses product;
  private static JavaClasses offenders;

  @BeforeAll
  static void importTheProduct() {
    product =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .withImportOption(location -> !location.contains("/dev/holdfast/v1/"))
            .importPackages("dev.holdfast");
  }

  /** They are compiled here so that each can stand in the very package that its rule is about. */
  @BeforeAll
  static void compileTheViolations(@TempDir Path folder) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    for (Rule.Violation violation : VIOLATIONS) {
      String source =
          "package dev.holdfast.%s; class %s { %s }"
              .formatted(violation.where(), className(violation), violation.member());
      arguments.add(
          Files.writeString(folder.resolve(className(violation) + ".java"), source).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    offenders = new ClassFileImporter().importPath(folder);
  }

  /** Named like a kind's endpoint, which one rule goes by. */
  private static String className(Rule.Violation violation) {
    return "OrderOffender" + VIOLATIONS.indexOf(violation);
  }

  @ParameterizedTest
  @EnumSource
  void theProductKeepsTheRule(Rule rule) {
    rule.check.check(product);
  }

  @ParameterizedTest
  @EnumSource
  void theRuleCatchesEachOfItsViolations(Rule rule) {
    assertThat(rule.violations)
        .isNotEmpty()
        .allMatch(
            violation ->
                rule.check
                    .allowEmptyShould(true)
                    .evaluate(offenders.that(simpleName(className(violation))))
                    .hasViolation());
  }
}
