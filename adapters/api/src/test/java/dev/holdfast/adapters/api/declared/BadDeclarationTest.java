package dev.holdfast.adapters.api.declared;

import static dev.holdfast.adapters.api.declared.Declarations.descriptors;
import static dev.holdfast.adapters.api.declared.Declarations.fields;
import static dev.holdfast.adapters.api.declared.Declarations.problemsOf;
import static dev.holdfast.adapters.api.declared.Declarations.thingWith;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.holdfast.application.port.InvalidDeclarationException;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadDeclarationTest {
  private static final String TEXT = "optional string text = 3;";

  @Test
  void everyProblemIsReportedWithItsPlace() {
    assertThat(
            problemsOf(
                """
                option (holdfast.v1.built_in) = {pattern: "orders/ID" rules: {id: "A" expression: "1"}};
                message Account {
                  option (holdfast.v1.kind) = {pattern: "accounts/ID" rules: {id: "B" expression: "this.age > this.sise"}};
                  string name = 1;
                  int64 version = 2;
                  int32 age = 3;
                  optional string bank = 4 [(holdfast.v1.field).references = "banks"];
                }
                """))
        .containsExactlyInAnyOrder(
            "bank.proto:1: built_in: rule A: must give bool, not int",
            "bank.proto:2: bank.v1.Account: rule B: undefined field 'sise', at column 16",
            "bank.proto:6: bank.v1.Account.age: must be optional, so that absent differs from zero",
            "bank.proto:7: bank.v1.Account.bank: references: no kind has the collection banks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          things              | must be like accounts/ID
          Things/ID           | must be like accounts/ID
          my-things/ID        | must be like accounts/ID
          my_Things/ID        | must be like accounts/ID
          customers/ID        | is already that of holdfast.v1.Customer
          external/ID         | cannot start with external
          boxes/ID/things/ID  | has the parent boxes/ID, which is not declared
          """)
  void aPattern(String pattern, String cause) {
    assertThat(problemsOf(thingWith("", "").replace("things/ID", pattern)))
        .singleElement()
        .asString()
        .contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          unique: {} => must name at least one field
          unique: {fields: "name"} => name is not a stored field
          unique: {fields: "text.a"} => nor an entry of a map
          unique: {fields: "text"} unique: {fields: "text"} => is declared twice
          rules: {expression: "true"} => needs an id
          rules: {id: "A"} => needs an expression
          rules: {id: "A" expression: "true"} approvals: {id: "A" expression: "true"} => already taken
          rules: {id: "A" expression: "this.name != ''"} => cannot read name
          rules: {id: "A" expression: "[old].all(o, o.version > 1)"} => cannot read version
          rules: {id: "A" expression: "[1].all(this, this > 0)"} => cannot give a loop's variable
          rules: {id: "A" expression: "totals.none > 0"} => undeclared reference
          rules: {id: "A" expression: "now > now"} => undeclared reference
          totals: {name: "t" of: "boxes"} => no kind has the collection boxes
          totals: {name: "t" of: "orders"} => needs by
          totals: {name: "t" of: "orders" by: "customer"} => by must be a field
          totals: {name: "t" of: "things" by: "text"} => by must be a field
          totals: {name: "t" of: "things" by: "up" sum: "this.text"} => sum: must give google.type.Money or int
          totals: {name: "t" of: "things" by: "up" where: "creating"} => where: undeclared reference
          totals: {name: "t" of: "things" by: "up"} rules: {id: "A" expression: "totals.t < 1 || creating"} => only this besides
          totals: {name: "t" of: "things" by: "up"} approvals: {id: "A" expression: "totals.t < 1"} => cannot read totals
          """)
  void anOptionOfTheKind(String option, String cause) {
    String fields = TEXT + "optional string up = 4 [(holdfast.v1.field).references = 'things'];";

    assertThat(problemsOf(thingWith(option, fields))).singleElement().asString().contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          map<string, string> f = 3 [(holdfast.v1.field).unique = true]; => must be one scalar
          repeated string f = 3 [(holdfast.v1.field).indexed = true]; => must be one scalar
          optional int32 f = 3 [(holdfast.v1.field).references = "things"]; => string
          repeated M f = 3 [(holdfast.v1.field).key = "x"]; message M { double x = 1; } => key
          M f = 3; message M { string x = 1 [(holdfast.v1.field).unique = true]; } => top-level fields of a kind
          message Unused { string x = 1 [(holdfast.v1.field).unique = true]; } => top-level fields of a kind
          optional int32 f = 3 [(holdfast.v1.field).computed = "'a'"]; => must give int, not string
          optional int32 f = 3 [(holdfast.v1.field).computed = "this.f + 1"]; => declared before it
          optional int32 f = 3 [(holdfast.v1.field) = {computed: "1" merge_group: "g"}]; => takes no merge_group
          optional int32 f = 3 [(buf.validate.field).string.min_len = 1]; => buf.validate: expected rule
          optional string f = 3 [(buf.validate.field).string.pattern = "("]; => regular expression is wrong
          optional string f = 3 [(buf.validate.field).string.pattern = "((a{999}){999}){999}"]; => repeats too much
          optional string f = 3 [(buf.validate.field).cel_expression = "this > 1"]; => no matching overload
          string updated_by = 3 [(buf.validate.field).required = true]; => Holdfast fills in
          option (buf.validate.message).cel_expression = "this.version > 0"; => Holdfast fills in
          """)
  void anOptionOfAField(String field, String cause) {
    assertThat(problemsOf(thingWith("", field)))
        .isNotEmpty()
        .allMatch(each -> each.contains(cause));
  }

  @Test
  void limits() {
    assertThat(problemsOf(thingWith("", many(9, n -> field(n, "unique: true")))))
        .singleElement()
        .asString()
        .endsWith("has 9 unique keys, but may have at most 8");
    assertThat(problemsOf(thingWith("", many(17, n -> field(n, "indexed: true")))))
        .singleElement()
        .asString()
        .endsWith("at most 16");
    assertThat(problemsOf(thingWith("", many(199, n -> field(n, "")))))
        .singleElement()
        .asString()
        .endsWith("has 201 fields, but may have at most 200");
    assertThat(
            problemsOf(
                thingWith(many(33, n -> "rules: {id: 'R" + n + "' expression: 'true'}"), "")))
        .singleElement()
        .asString()
        .endsWith("at most 32");
    assertThat(
            problemsOf(
                thingWith(
                    many(9, n -> "totals: {name: 't" + n + "' of: 'things' by: 'f3'}"),
                    field(3, "references: 'things'"))))
        .singleElement()
        .asString()
        .endsWith("at most 8");
    assertThat(problemsOf(many(51, n -> thingWith("", "").replace("hing", "hing" + n))))
        .containsExactly("the declaration: must have at most 50 kinds");
    assertThat(
            problemsOf(
                thingWith("", "M3 m = 3;")
                    + many(1_000, n -> "message M%d { M%d next = 1; }".formatted(n, n + 1))
                    + "message M1003 {}"))
        .singleElement()
        .asString()
        .endsWith("at most 100");
    assertThat(
            problemsOf(
                "enum Many { NONE = 0;" + many(10_000, n -> "V%d = %d;".formatted(n, n)) + "}"))
        .singleElement()
        .asString()
        .contains("at most 10,000");
    String rules =
        many(30, n -> "rules: {id: 'R%d' expression: 'true%s'}".formatted(n, " ".repeat(1_990)));
    assertThat(problemsOf(thingWith(rules, "")))
        .allMatch(each -> each.contains("50,000 characters"));
    assertThat(problemsOf(new byte[3 << 20]))
        .containsExactly("the declaration: must have at most 1 MiB");
  }

  @Test
  void filesThatDoNotFitTogether() {
    FileDescriptorSet set = descriptors(thingWith("", TEXT));
    FileDescriptorProto bank = set.getFile(set.getFileCount() - 1);

    assertThat(problemsOf(setOf(bank, bank)))
        .containsExactly("bank.proto: is in the declaration twice");
    assertThat(problemsOf(setOf(bank, bank.toBuilder().setName("copy.proto").build())))
        .containsExactly("copy.proto:1: bank.v1.Thing: is also defined in bank.proto");
    assertThat(problemsOf(setOf(bank.toBuilder().addDependency("other.proto").build())))
        .containsExactly("bank.proto: imports other.proto, which the declaration lacks");
    assertThat(problemsOf(setOf(bank.toBuilder().addDependency("bank.proto").build())))
        .singleElement()
        .asString()
        .contains("imports itself");
    assertThat(problemsOf(setOf(bank.toBuilder().setPackage("holdfast.v1").build())))
        .singleElement()
        .asString()
        .contains("belongs to Holdfast");
    assertThat(problemsOf(setOf(bank.toBuilder().setName("holdfast/v1/bank.proto").build())))
        .singleElement()
        .asString()
        .contains("belongs to Holdfast");
    assertThat(problemsOf("message Thing {}".getBytes(UTF_8)))
        .containsExactly("the declaration: must be a serialized FileDescriptorSet");
  }

  @Test
  void holdfastsFilesAreAlwaysItsOwn() {
    FileDescriptorSet set = descriptors(thingWith("", "google.type.Money price = 3;"));
    FileDescriptorProto bank = set.getFile(set.getFileCount() - 1);
    FileDescriptorProto emptied =
        FileDescriptorProto.newBuilder().setName("google/type/money.proto").build();

    assertThat(new ProtoKindCompiler().compile(setOf(bank))).hasSize(4);
    assertThat(new ProtoKindCompiler().compile(setOf(emptied, bank))).hasSize(4);
  }

  @Test
  void damagedBytesAreCompiledOrRefusedAndNothingElse() {
    FileDescriptorSet set =
        descriptors(
            thingWith(
                "rules: {id: 'A' expression: 'this.m.all(k, size(k) < 9)'} unique: {fields: 'm.a'}",
                """
                map<string, int32> m = 3 [(buf.validate.field).map.keys.string.pattern = "a+"];
                repeated Item items = 4 [(holdfast.v1.field).key = "id"];
                oneof way { Size size = 5; string other = 6; }
                optional int32 n = 7 [(holdfast.v1.field).computed = "size(this.items)"];
                message Item { string id = 1 [(buf.validate.field).cel_expression = "this != ''"]; }
                enum Size { SMALL = 0; }
                """));
    byte[] whole =
        setOf(set.getFile(set.getFileCount() - 1).toBuilder().clearSourceCodeInfo().build());
    Random random = new Random(13);
    int refused = 0;
    for (int round = 0; round < 300; round++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(7));
      try {
        assertThat(new ProtoKindCompiler().compile(damaged)).hasSizeGreaterThanOrEqualTo(3);
      } catch (InvalidDeclarationException expected) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private static byte[] setOf(FileDescriptorProto... files) {
    return FileDescriptorSet.newBuilder().addAllFile(List.of(files)).build().toByteArray();
  }

  private static String field(int number, String options) {
    return "optional string f%d = %d [(holdfast.v1.field) = {%s}];"
        .formatted(number, number, options);
  }

  /** Numbered from 3, the first field number that is free. */
  private static String many(int count, IntFunction<String> each) {
    return IntStream.range(3, 3 + count).mapToObj(each).collect(Collectors.joining("\n"));
  }
}
