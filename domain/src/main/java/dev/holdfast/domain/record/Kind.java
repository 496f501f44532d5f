package dev.holdfast.domain.record;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one kind of record. Versions, reservations, merge, retries and history come
 * from the commit layer.
 *
 * @param <T> the typed value in which its rules speak
 */
public interface Kind<T> {
  /** The form of its names, such as {@code orders/ID/notes/ID}. */
  String pattern();

  T read(Fields fields);

  /** The first rule broken by saving {@code after}; {@code before} is null for a new record. */
  Optional<Violation> check(@Nullable T before, T after);

  /** The record that must exist for this one to be created. */
  default Optional<RecordName> parent(RecordName name, Fields fields) {
    return Optional.empty();
  }

  /** Paths with the same answer count as one field in a merge. */
  default String mergesAs(String path) {
    return path;
  }

  default SearchKeys searchKeys(Fields fields) {
    return SearchKeys.NONE;
  }

  default Optional<Violation> checkFields(@Nullable Fields before, Fields after) {
    return check(before == null ? null : read(before), read(after));
  }
}
