package dev.holdfast.domain.record;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A map of text, in which each key is a field of its own: {@code attributes.city}. */
public record MapField(String path) {
  public String pathOf(String key) {
    return path + '.' + key;
  }

  public Optional<String> keyOf(String entryPath) {
    return holds(entryPath)
        ? Optional.of(entryPath.substring(path.length() + 1))
        : Optional.empty();
  }

  public Map<String, String> get(Fields fields) {
    Map<String, String> entries = new LinkedHashMap<>();
    fields
        .asMap()
        .forEach((entry, value) -> keyOf(entry).ifPresent(key -> entries.put(key, value)));
    return Collections.unmodifiableMap(entries);
  }

  boolean holds(String entryPath) {
    return entryPath.startsWith(path) && entryPath.startsWith(".", path.length());
  }
}
