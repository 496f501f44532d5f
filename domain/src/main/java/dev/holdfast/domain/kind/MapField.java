package dev.holdfast.domain.kind;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A map or a keyed list, in which each key is a field of its own: {@code attributes.city}.
 *
 * @param check refuses entries that a request may not set
 * @param ordered whether its own path holds the {@link KeyOrder} of its entries
 * @param mergeGroup if it has one, all of its entries are in that group
 */
public record MapField(
    String path,
    Consumer<Map<String, String>> check,
    boolean ordered,
    @Nullable String mergeGroup) {
  public MapField(String path, Consumer<Map<String, String>> check) {
    this(path, check, false, null);
  }
}
