package dev.holdfast.domain.kind;

import org.jspecify.annotations.Nullable;

/**
 * What lists can find a record by, or are asked to.
 *
 * @param lookup matched whole
 * @param label matched by its start
 */
public record SearchKeys(@Nullable String lookup, @Nullable String label) {
  public static final SearchKeys NONE = new SearchKeys(null, null);
}
