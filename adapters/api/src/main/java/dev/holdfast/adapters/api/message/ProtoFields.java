package dev.holdfast.adapters.api.message;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds a message's fields by their conventional names, once, at start-up. Every field must be
 * asked for, or a misspelt {@code validate_only} would be ignored and its write saved for real.
 */
public final class ProtoFields {
  private final Descriptor type;
  private final Set<FieldDescriptor> unknown;

  public ProtoFields(Descriptor type) {
    this.type = type;
    unknown = new LinkedHashSet<>(type.getFields());
  }

  /** The first word of a request's name. */
  public static String verbOf(Descriptor request) {
    return request.getName().replaceFirst("(?<=[a-z])[A-Z].*", "");
  }

  public @Nullable FieldDescriptor optional(String name) {
    FieldDescriptor field = type.findFieldByName(name);
    unknown.remove(field);
    return field;
  }

  public FieldDescriptor required(String name) {
    return requireNonNull(optional(name), () -> type.getFullName() + " lacks the field " + name);
  }

  /** Reads the field, or gives its default if the message has no such field. */
  public <T> Function<Message, T> reader(String name, T absent) {
    FieldDescriptor field = optional(name);
    @SuppressWarnings("unchecked") // The default's own class.
    Class<T> javaType = (Class<T>) absent.getClass();
    if (field != null
        && !javaType.isInstance(DynamicMessage.getDefaultInstance(type).getField(field))
        && !(absent instanceof Message)) {
      throw new IllegalArgumentException(field.getFullName() + " has the wrong type");
    }
    return field == null ? message -> absent : message -> javaType.cast(message.getField(field));
  }

  public Function<Message, String> text(String name) {
    return reader(name, "");
  }

  public Function<Message, Boolean> flag(String name) {
    return reader(name, false);
  }

  /** Call it once every field that has a meaning has been asked for. */
  public void requireNoOther() {
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException("Holdfast gives no meaning to " + unknown);
    }
  }
}
