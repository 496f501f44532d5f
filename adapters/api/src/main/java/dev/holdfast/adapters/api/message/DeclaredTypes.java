package dev.holdfast.adapters.api.message;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.holdfast.v1.OptionsProto;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which types can be stored, and how they may change. Types may hold themselves. */
final class DeclaredTypes {
  private DeclaredTypes() {}

  /** Such as {@code repeated string} or {@code google.type.Money}. */
  static String spell(FieldDescriptor field) {
    if (field.isMapField()) {
      return "map<%s, %s>".formatted(spell(MapEntries.key(field)), spell(MapEntries.value(field)));
    }
    return (field.isRepeated() ? "repeated " : "")
        + switch (field.getJavaType()) {
          case MESSAGE -> field.getMessageType().getFullName();
          case ENUM -> field.getEnumType().getFullName();
          default -> field.getType().name().toLowerCase(Locale.ROOT);
        };
  }

  /** Says whether the field's values can be stored, and if not, why. */
  static boolean check(FieldDescriptor top, Set<Object> checked, Problems problems) {
    boolean fit = true;
    Queue<FieldDescriptor> fields = new ArrayDeque<>(List.of(top));
    for (FieldDescriptor field = fields.poll(); field != null; field = fields.poll()) {
      String fault = faultOf(field, field.equals(top), checked);
      if (fault != null) {
        problems.add(field, fault);
        fit = false;
      } else if (!ValueCodec.isPlain(field) && checked.add(field.getMessageType())) {
        fields.addAll(field.getMessageType().getFields());
      }
    }
    return fit;
  }

  private static @Nullable String faultOf(FieldDescriptor field, boolean top, Set<Object> checked) {
    if (!field.getFile().toProto().getSyntax().equals("proto3")
        || field.isRequired()
        || field.getType() == FieldDescriptor.Type.GROUP) {
      return "must be declared in proto3";
    }
    if (!top
        && field.getOptions().hasExtension(OptionsProto.field)
        && !field.getContainingType().getOptions().hasExtension(OptionsProto.kind)) {
      return "cannot have (holdfast.v1.field), which is for the top-level fields of a kind";
    }
    if (field.getJavaType() == FieldDescriptor.JavaType.ENUM) {
      return checked.add(field.getEnumType()) ? faultOf(field.getEnumType()) : null;
    }
    if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
      return null;
    }
    Descriptor type = field.getMessageType();
    if (type.getFullName().equals("google.protobuf.Any")) {
      return "cannot be a google.protobuf.Any, whose content could not be checked";
    }
    if (field.isMapField() && !isMapEntry(type)) {
      return "must be a map as protoc writes it";
    }
    Descriptor standard = ValueCodec.PLAIN_MESSAGES.get(type.getFullName());
    return standard == null || standard.equals(type) || shape(standard).equals(shape(type))
        ? null
        : "must be the standard " + type.getFullName();
  }

  private static @Nullable String faultOf(EnumDescriptor type) {
    Map<String, Integer> numbers = new HashMap<>();
    for (EnumValueDescriptor value : type.getValues()) {
      String name = ValueCodec.storedName(value);
      if (numbers.computeIfAbsent(name, first -> value.getNumber()) != value.getNumber()) {
        return "has an enum in which two values would be stored as " + name;
      }
    }
    return null;
  }

  private static boolean isMapEntry(Descriptor type) {
    List<FieldDescriptor> parts = type.getFields();
    return parts.stream().map(FieldDescriptor::getNumber).toList().equals(List.of(1, 2))
        && parts.stream().noneMatch(FieldDescriptor::isRepeated)
        && parts.get(0).getJavaType() != FieldDescriptor.JavaType.MESSAGE;
  }

  private static List<String> shape(Descriptor type) {
    return type.getFields().stream()
        .map(field -> field.getName() + field.getNumber() + field.getType() + field.isRepeated())
        .toList();
  }

  /** What the older message can hold that the newer one would not read as the same. */
  static List<String> lost(Descriptor older, Descriptor newer) {
    if (!older.getFullName().equals(newer.getFullName())) {
      return List.of(older.getFullName() + " is renamed to " + newer.getFullName());
    }
    Set<String> lost = new LinkedHashSet<>();
    Set<Object> seen = new HashSet<>(Set.of(older));
    Queue<List<Descriptor>> pairs = new ArrayDeque<>(List.of(List.of(older, newer)));
    for (List<Descriptor> pair = pairs.poll(); pair != null; pair = pairs.poll()) {
      for (FieldDescriptor was : pair.get(0).getFields()) {
        FieldDescriptor now = pair.get(1).findFieldByName(was.getName());
        String change = now == null ? "is removed or renamed" : changeOf(was, now);
        if (change != null || now == null) {
          lost.add(was.getFullName() + " " + change);
        } else if (!ValueCodec.isPlain(was) && seen.add(was.getMessageType())) {
          pairs.add(List.of(was.getMessageType(), now.getMessageType()));
        } else if (was.getType() == FieldDescriptor.Type.ENUM && seen.add(was.getEnumType())) {
          was.getEnumType().getValues().stream()
              .filter(value -> !isKept(value, now.getEnumType()))
              .map(
                  value ->
                      "%s loses its value %s = %d"
                          .formatted(was.getFullName(), value.getName(), value.getNumber()))
              .forEach(lost::add);
        }
      }
    }
    return List.copyOf(lost);
  }

  private static @Nullable String changeOf(FieldDescriptor was, FieldDescriptor now) {
    if (was.getNumber() != now.getNumber()) {
      return "changes its number from " + was.getNumber() + " to " + now.getNumber();
    }
    if (!spell(was).equals(spell(now)) || was.getType() != now.getType()) {
      return "changes its type from " + spell(was) + " to " + spell(now);
    }
    if (!oneofOf(was).equals(oneofOf(now))) {
      return "moves into or out of a oneof";
    }
    if (was.hasPresence() != now.hasPresence()) {
      return was.hasPresence() ? "is no longer optional" : "becomes optional";
    }
    return keyOf(was).equals(keyOf(now)) ? null : "changes its key";
  }

  /** Of a number's names, the first is the one that is stored. */
  private static boolean isKept(EnumValueDescriptor value, EnumDescriptor newer) {
    EnumValueDescriptor named = newer.findValueByName(value.getName());
    int number = value.getNumber();
    return named != null
        && named.getNumber() == number
        && newer
            .findValueByNumber(number)
            .getName()
            .equals(value.getType().findValueByNumber(number).getName());
  }

  private static String oneofOf(FieldDescriptor field) {
    OneofDescriptor oneof = field.getRealContainingOneof();
    return oneof == null ? "" : oneof.getName();
  }

  private static String keyOf(FieldDescriptor field) {
    return KindMessages.optionsOf(field).getKey();
  }
}
