package dev.holdfast.adapters.api.message;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.v1.OptionsProto;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds for every declaration and all of its values. */
class DeclaredPropertiesTest {
  private static final int SEEDS = 300;

  @Test
  void whatIsSavedIsReadBackEqual() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Generator generator = new Generator(new Random(seed));
      TestKind kind = TestKind.of(generator.declaration());
      Descriptor type = kind.messages().type();
      String[] everyField =
          type.getFields().stream().map(FieldDescriptor::getName).toArray(String[]::new);
      Fields earlier = Fields.EMPTY;
      for (int round = 0; round < 5; round++) {
        Message message = generator.message(type, 0);
        Fields saved = kind.save(message);

        assertThat(kind.read(saved)).as("seed %d", seed).isEqualTo(message);
        assertThat(
                List.of(
                    kind.update(earlier, message, "*"),
                    kind.update(earlier, message, everyField),
                    kind.update(saved, kind.reply(saved))))
            .as("seed %d", seed)
            .containsOnly(saved);
        earlier = saved;
      }
    }
  }

  @Test
  void aDeclarationLosesNothingToItself() {
    for (int seed = 0; seed < SEEDS; seed++) {
      TestFile file = new Generator(new Random(seed)).declaration();
      KindMessages before = TestKind.of(file).messages();

      assertThat(before.lostIn(TestKind.of(file.optional("Part", "added")).messages())).isEmpty();
    }
  }

  @Test
  void aMergeHoldsEachFieldsValueFromOneOfItsSides() {
    int merges = 0;
    int conflicts = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Generator generator = new Generator(new Random(seed));
      TestKind kind = TestKind.of(generator.declaration());
      for (int round = 0; round < 10; round++) {
        Message base = generator.message(kind.messages().type(), 0);
        Sides sides = new Sides(seed, base, generator.edit(base), generator.edit(base));

        Optional<Message> merged =
            kind.merge(kind.save(base), kind.save(sides.theirs()), kind.save(sides.yours()))
                .map(kind::read);

        assertThat(merged.isEmpty()).as("seed %d", seed).isEqualTo(sides.meet());
        merged.ifPresent(sides::checkValues);
        merged.ifPresent(sides::checkOrders);
        merges += merged.isPresent() ? 1 : 0;
        conflicts += merged.isEmpty() ? 1 : 0;
      }
    }
    assertThat(List.of(merges, conflicts)).allMatch(count -> count > SEEDS);
  }

  /** Says what a merge must give from the messages alone, knowing nothing of what is stored. */
  private record Sides(int seed, Message base, Message theirs, Message yours) {
    boolean meet() {
      return unitsIn(theirs, yours, base).stream()
              .anyMatch(unit -> changes(theirs, unit) && changes(yours, unit))
          || keyedLists().anyMatch(list -> moves(theirs, list) && moves(yours, list));
    }

    void checkValues(Message merged) {
      for (Object unit : unitsIn(theirs, yours, base, merged)) {
        assertThat(units(merged).get(unit))
            .as("seed %d, %s", seed, unit)
            .isEqualTo(units(changes(yours, unit) ? yours : theirs).get(unit));
      }
    }

    /** A side's order stands, unless the other side moved items. */
    void checkOrders(Message merged) {
      keyedLists()
          .forEach(
              list -> {
                assertThat(moves(yours, list) || agree(theirs, merged, list))
                    .as("seed %d", seed)
                    .isTrue();
                assertThat(moves(theirs, list) || agree(yours, merged, list))
                    .as("seed %d", seed)
                    .isTrue();
              });
    }

    private Stream<FieldDescriptor> keyedLists() {
      return base.getDescriptorForType().getFields().stream().filter(Generator::isKeyed);
    }

    private boolean changes(Message side, Object unit) {
      return !Objects.equals(units(base).get(unit), units(side).get(unit));
    }

    private boolean moves(Message side, FieldDescriptor list) {
      return !agree(base, side, list);
    }
  }

  private static boolean agree(Message one, Message other, FieldDescriptor list) {
    List<Object> ones = parts(one, list).stream().map(Generator::keyOf).toList();
    List<Object> others = parts(other, list).stream().map(Generator::keyOf).toList();
    return ones.stream()
        .filter(others::contains)
        .toList()
        .equals(others.stream().filter(ones::contains).toList());
  }

  private static Set<Object> unitsIn(Message... messages) {
    Set<Object> units = new HashSet<>();
    Stream.of(messages).forEach(message -> units.addAll(units(message).keySet()));
    return units;
  }

  /** The values of a message, by what counts as one field. */
  private static Map<Object, Map<Object, Object>> units(Message message) {
    Map<Object, Map<Object, Object>> units = new HashMap<>();
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              OneofDescriptor oneof = field.getRealContainingOneof();
              boolean grouped =
                  (oneof == null ? List.of(field) : oneof.getFields())
                      .stream()
                          .anyMatch(
                              each ->
                                  !each.getOptions()
                                      .getExtension(OptionsProto.field)
                                      .getMergeGroup()
                                      .isEmpty());
              if (field.isMapField() || (Generator.isKeyed(field) && !grouped)) {
                for (Object part : parts(message, field)) {
                  Object key = List.of(field.getName(), Generator.keyOf(part));
                  units
                      .computeIfAbsent(grouped ? "group" : key, first -> new HashMap<>())
                      .put(key, part);
                }
              } else {
                Object unit = grouped ? "group" : oneof == null ? field.getName() : oneof.getName();
                units.computeIfAbsent(unit, first -> new HashMap<>()).put(field, value);
              }
            });
    return units;
  }

  private static List<?> parts(Message message, FieldDescriptor field) {
    return (List<?>) message.getField(field);
  }
}
