package dev.holdfast.bootstrap.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameStartingWith;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.core.importer.Locations;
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
  private static final List<ArchitectureRule.Counterexample> COUNTEREXAMPLES =
      Stream.of(ArchitectureRule.values()).flatMap(rule -> rule.counterexamples.stream()).toList();
  private static final DescribedPredicate<JavaClass> PRODUCT =
      not(simpleNameStartingWith("Counterexample"));

  private static JavaClasses classes;

  @BeforeAll
  static void importTheProductAndTheCounterexamples(@TempDir Path folder) throws IOException {
    compileCounterexamples(folder);
    List<Location> locations = new ArrayList<>(Locations.ofPackage("dev.holdfast"));
    locations.add(Location.of(folder));
    classes =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .withImportOption(location -> !location.contains("/dev/holdfast/v1/"))
            .importLocations(locations);
  }

  /** They are compiled here so that each can stand in the very package that its rule is about. */
  private static void compileCounterexamples(Path folder) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    for (ArchitectureRule.Counterexample example : COUNTEREXAMPLES) {
      String source =
          "package dev.holdfast.%s; class %s { %s }"
              .formatted(example.where(), className(example), example.member());
      arguments.add(
          Files.writeString(folder.resolve(className(example) + ".java"), source).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
  }

  private static String className(ArchitectureRule.Counterexample example) {
    return "Counterexample" + COUNTEREXAMPLES.indexOf(example);
  }

  @ParameterizedTest
  @EnumSource
  void theProductKeepsTheRule(ArchitectureRule rule) {
    rule.check.check(classes.that(PRODUCT));
  }

  /** Each is judged together with the product, because one class alone makes no cycle. */
  @ParameterizedTest
  @EnumSource
  void theRuleCatchesEachOfItsCounterexamples(ArchitectureRule rule) {
    assertThat(rule.counterexamples)
        .isNotEmpty()
        .allMatch(
            example ->
                rule.check
                    .evaluate(classes.that(PRODUCT.or(simpleName(className(example)))))
                    .hasViolation());
  }
}
