package dev.holdfast.adapters.api.service;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.holdfast.v1.Record;
import java.util.Map;
import java.util.stream.Collectors;

/** The name that a kind's message goes by in fields, as {@code Record} spells it. */
final class Nouns {
  private static final Map<Descriptor, String> NOUNS =
      Record.getDescriptor().getFields().stream()
          .collect(Collectors.toMap(FieldDescriptor::getMessageType, FieldDescriptor::getName));

  private Nouns() {}

  static String of(Descriptor message) {
    return requireNonNull(NOUNS.get(message), "Record has no field for this kind");
  }
}
