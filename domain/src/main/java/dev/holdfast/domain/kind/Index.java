package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Digest;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.RecordName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A way to find records by their values. A record that lacks one of the values is not in it.
 *
 * @param pattern of the kind whose records it holds
 * @param target for a reference, the pattern of the records that it names
 */
public record Index(String pattern, List<String> paths, Role role, @Nullable String target) {
  /** The path of a child's reference to its parent, which its name gives. */
  public static final String PARENT = "(parent)";

  /** What the commit layer demands of its entries. */
  public enum Role {
    FILTER,
    UNIQUE,
    REFERENCE
  }

  public Optional<List<String>> valuesOf(RecordName name, Fields fields) {
    List<String> values = new ArrayList<>();
    for (String path : paths) {
      String value = valueAt(path, name, fields);
      if (value == null) {
        return Optional.empty();
      }
      values.add(value);
    }
    return Optional.of(values);
  }

  /** The record that a reference names. A value from before the declaration may name none. */
  public Optional<RecordName> targetOf(RecordName name, Fields fields) {
    return target == null ? Optional.empty() : nameAt(paths.get(0), target, name, fields);
  }

  static Optional<RecordName> nameAt(String path, String pattern, RecordName name, Fields fields) {
    return Optional.ofNullable(valueAt(path, name, fields))
        .filter(text -> RecordName.fits(pattern, text))
        .map(RecordName::new);
  }

  /** It depends on the role too, so that a stricter index has new keys, which are all checked. */
  public IndexKey key(List<String> values) {
    return new IndexKey(
        Digest.of(
            words -> {
              List.of(pattern, role.name(), String.valueOf(target)).forEach(words);
              paths.forEach(words);
              values.forEach(words);
            }));
  }

  private static @Nullable String valueAt(String path, RecordName name, Fields fields) {
    return path.equals(PARENT)
        ? name.parent().map(RecordName::value).orElse(null)
        : fields.get(path);
  }
}
