package dev.holdfast.adapters.api.message;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor.JavaType;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.MapField;
import dev.holdfast.domain.kind.Schema;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.v1.FieldOptions;
import dev.holdfast.v1.OptionsProto;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a declared kind's fields from its message, leaving out those that have a problem. */
final class DeclaredFields {
  private static final Set<JavaType> KEY_TYPES =
      Set.of(JavaType.STRING, JavaType.INT, JavaType.LONG, JavaType.ENUM);

  final List<Field<?>> fields = new ArrayList<>();
  final List<MapField> maps = new ArrayList<>();
  final List<FieldBinding> inputs = new ArrayList<>();
  final Map<FieldDescriptor, Output> outputs = new LinkedHashMap<>();

  private final JsonCodec codecs = new JsonCodec();
  private final Problems problems;

  DeclaredFields(Descriptor type, Problems problems) {
    this.problems = problems;
    for (String name : Output.REQUIRED) {
      if (type.findFieldByName(name) == null) {
        problems.add(
            type,
            "must have the field \"%s %s\""
                .formatted(requireNonNull(Output.BY_NAME.get(name)).type(), name));
      }
    }
    Set<Object> checked = new HashSet<>(Set.of(type));
    for (FieldDescriptor wire : type.getFields()) {
      Output output = Output.BY_NAME.get(wire.getName());
      if (DeclaredTypes.check(wire, checked, problems)) {
        if (output == null) {
          addInput(wire);
        } else {
          addOutput(wire, output);
        }
      }
    }
  }

  private void addOutput(FieldDescriptor wire, Output output) {
    if (!DeclaredTypes.spell(wire).equals(output.type()) || wire.getRealContainingOneof() != null) {
      problems.add(wire, "is filled in by Holdfast, and must be a single " + output.type());
    } else if (wire.getOptions().hasExtension(OptionsProto.field)) {
      problems.add(wire, "is filled in by Holdfast, and cannot have (holdfast.v1.field)");
    } else {
      outputs.put(wire, output);
    }
  }

  private void addInput(FieldDescriptor wire) {
    FieldOptions options = KindMessages.optionsOf(wire);
    String fault = faultOf(wire, options);
    String path = wire.getName();
    String group = groupOf(wire);
    if (fault != null) {
      problems.add(wire, fault);
    } else if (wire.isMapField()) {
      MapField map = new MapField(path, any -> {}, false, group);
      maps.add(map);
      inputs.add(
          new FieldBinding.Entries(
              map, wire, codecs.each(MapEntries.key(wire)), codecs.each(MapEntries.value(wire))));
    } else if (!options.getKey().isEmpty()) {
      FieldDescriptor key = wire.getMessageType().findFieldByName(options.getKey());
      maps.add(new MapField(path, any -> {}, true, group));
      inputs.add(new FieldBinding.Items(wire, key, codecs.each(key), codecs.each(wire)));
    } else {
      Field.Presence presence =
          options.getComputed().isEmpty() ? Field.Presence.OPTIONAL : Field.Presence.COMPUTED;
      Field<String> field =
          new Field<>(path, text -> text, presence, null, group == null ? path : group, null);
      fields.add(field);
      ValueCodec codec =
          options.getReferences().isEmpty() ? codecs.whole(wire) : nameIn(options.getReferences());
      inputs.add(new FieldBinding.Single(field, wire, codec, false));
    }
  }

  /** Only new values are checked: a revision from before the reference may hold any text. */
  private static ValueCodec nameIn(String collection) {
    Set<String> pattern = Set.of(collection + "/ID");
    return new ValueCodec(
        Schema.Column.Type.TEXT,
        value -> RecordName.fitting(pattern, (String) value).value(),
        text -> text);
  }

  private static @Nullable String faultOf(FieldDescriptor wire, FieldOptions options) {
    if (!wire.isRepeated() && !wire.hasPresence() && !zeroMeansNone(wire)) {
      return "must be optional, so that absent differs from zero";
    }
    if (!options.getReferences().isEmpty() && !DeclaredTypes.spell(wire).equals("string")) {
      return "must be a single string to have references";
    }
    if (!options.getKey().isEmpty()) {
      if (!wire.isRepeated() || wire.isMapField() || ValueCodec.isPlain(wire)) {
        return "must be a list of messages to have a key";
      }
      FieldDescriptor key = wire.getMessageType().findFieldByName(options.getKey());
      if (key == null || key.isRepeated() || !KEY_TYPES.contains(key.getJavaType())) {
        return "must have as its key a string, integer or enum field of its items";
      }
    }
    OneofDescriptor oneof = wire.getRealContainingOneof();
    if (!options.getComputed().isEmpty()
        && (wire.isMapField() || !options.getKey().isEmpty() || oneof != null)) {
      return "cannot be computed, as a map, a keyed list or a member of a oneof";
    }
    return oneof != null && groupsIn(oneof.getFields()).size() > 1
        ? "is in a oneof whose members name different merge groups"
        : null;
  }

  private static boolean zeroMeansNone(FieldDescriptor wire) {
    return wire.getJavaType() == JavaType.ENUM
        && wire.getEnumType().getValues().get(0).getName().endsWith("UNSPECIFIED");
  }

  /** No path starts with a bracket, so a group is never taken for a field of the same name. */
  private static @Nullable String groupOf(FieldDescriptor wire) {
    OneofDescriptor oneof = wire.getRealContainingOneof();
    List<String> named = groupsIn(oneof == null ? List.of(wire) : oneof.getFields());
    if (!named.isEmpty()) {
      return "(group) " + named.get(0);
    }
    return oneof == null ? null : "(oneof) " + oneof.getName();
  }

  private static List<String> groupsIn(List<FieldDescriptor> members) {
    return members.stream()
        .map(member -> KindMessages.optionsOf(member).getMergeGroup())
        .filter(group -> !group.isEmpty())
        .distinct()
        .toList();
  }
}
