package dev.holdfast.adapters.api.message;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which messages can be a kind, and how they may change. */
class DeclaredTypesTest {
  static Stream<Arguments> unfit() {
    return Stream.of(
        row("a must be optional", file -> file.field("int32", "a")),
        row("a must be optional", file -> file.enumeration("State", "OPEN").field("State", "a")),
        row(
            "b cannot be a google.protobuf.Any",
            file -> file.list("Part", "a").message("Part").field("google.protobuf.Any", "b")),
        row("create_time is filled in", file -> file.field("string", "create_time")),
        row(
            "updated_by is filled in",
            file -> file.field("string", "updated_by").with("unique: true")),
        row(
            "Thing must have the field \"int64 version\"",
            file -> file.last().setName("v").setProto3Optional(true)),
        row("a must be a single string", file -> file.list("string", "a").with("references: 'b'")),
        row("a must be a list of messages", file -> file.list("string", "a").with("key: 'b'")),
        row(
            "a must have as its key",
            file -> file.list("Part", "a").with("key: 'b'").message("Part")),
        row(
            "a cannot be computed",
            file -> file.field("bool", "a").in("o").with("computed: 'true'")),
        row(
            "b cannot have (holdfast.v1.field)",
            file ->
                file.field("Part", "a").message("Part").field("bool", "b").with("unique: true")),
        row(
            "a has an enum in which two",
            file -> file.enumeration("E", "E_A", "A").optional("E", "a")));
  }

  private static Arguments row(String problem, Consumer<TestFile> declare) {
    return Arguments.of(problem, declare);
  }

  @ParameterizedTest
  @MethodSource("unfit")
  void aFieldThatCannotBeStoredIsAProblem(String problem, Consumer<TestFile> declare) {
    TestFile file = new TestFile();
    declare.accept(file);
    List<String> problems = new ArrayList<>();

    var unused =
        KindMessages.declared(
            "things/ID",
            file.build(),
            (where, cause) -> problems.add(where.getName() + " " + cause));

    assertThat(problems).singleElement().asString().startsWith(problem);
  }

  static Stream<Arguments> losses() {
    return Stream.of(
        row("test.Part.b is removed", file -> file.file.getMessageTypeBuilder(1).removeField(2)),
        row("test.Part.b is removed or renamed", file -> file.last().setName("c")),
        row("test.Part.b changes its number", file -> file.last().setNumber(9)),
        row("test.Part.b changes its type", file -> file.last().setTypeName("Part")),
        row(
            "test.Part.b changes its type",
            file -> file.last().setLabel(FieldDescriptorProto.Label.LABEL_REPEATED)),
        row("test.Part.b moves into", file -> file.in("choice")),
        row("test.Part.b becomes optional", file -> file.last().setProto3Optional(true)),
        row(
            "test.Part.b loses its value E_B",
            file -> file.file.getEnumTypeBuilder(0).removeValue(1)),
        row(
            "test.Part.b loses its value E_B",
            file -> file.file.getEnumTypeBuilder(0).getValueBuilder(1).setNumber(5)),
        row(
            "test.Thing.a changes its key",
            file -> file.file.getMessageTypeBuilder(0).getFieldBuilder(2).clearOptions()),
        row("test.Thing is renamed to other.Thing", file -> file.file.setPackage("other")));
  }

  @ParameterizedTest
  @MethodSource("losses")
  void aChangeThatLosesValuesNamesTheField(String loss, Consumer<TestFile> change) {
    assertThat(lostBy(change)).singleElement().asString().startsWith(loss);
  }

  @Test
  void addingLosesNothing() {
    assertThat(
            lostBy(
                file ->
                    file.field("bool", "c")
                        .file
                        .getEnumTypeBuilder(0)
                        .addValueBuilder()
                        .setName("E_C")
                        .setNumber(2)))
        .isEmpty();
    assertThat(MessageCatalog.BUILT_IN).allMatch(builtIn -> builtIn.lostIn(builtIn).isEmpty());
  }

  private static List<String> lostBy(Consumer<TestFile> change) {
    TestFile file =
        new TestFile().enumeration("E", "E_A", "E_B").list("Part", "a").with("key: 'id'");
    file.message("Part").field("string", "id").map("string", "Part", "parts").field("E", "b");
    KindMessages before = TestKind.of(file).messages();
    change.accept(file);
    return before.lostIn(TestKind.of(file).messages());
  }
}
