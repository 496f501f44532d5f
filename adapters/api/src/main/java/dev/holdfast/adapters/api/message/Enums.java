package dev.holdfast.adapters.api.message;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.record.InvalidValueException;
import java.util.EnumMap;
import java.util.Map;

/** Pairs a domain enum with the message enum whose constants have the same names after a prefix. */
public final class Enums<D extends Enum<D>, M extends Enum<M>> {
  private final Map<D, M> messages;
  private final Map<M, D> values;

  Enums(Class<D> domain, Class<M> message, String prefix) {
    messages = new EnumMap<>(domain);
    values = new EnumMap<>(message);
    for (D value : domain.getEnumConstants()) {
      M constant = Enum.valueOf(message, prefix + value.name());
      messages.put(value, constant);
      values.put(constant, value);
    }
  }

  public M message(D value) {
    return requireNonNull(messages.get(value));
  }

  public D read(M constant) {
    D value = values.get(constant);
    if (value == null) {
      throw new InvalidValueException("must be one of " + values.keySet());
    }
    return value;
  }
}
