package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Merge;
import dev.holdfast.domain.record.RecordName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one kind of record. Versions, reservations, merge, retries and history come
 * from the commit layer.
 *
 * @param pattern the form of its names, such as {@code orders/ID/notes/ID}
 */
public record Kind(String pattern, List<Field<?>> fields, List<MapField> maps, Rules rules) {

  /** Reads the name of a record of this kind. */
  public RecordName name(String text) {
    return RecordName.fitting(Set.of(pattern), text);
  }

  /** What its names start with, below a parent's name if the pattern has one. */
  public String collection(String parent) {
    int last = pattern.lastIndexOf("ID/");
    int own = last < 0 ? 0 : last + "ID".length();
    if (own > 0) {
      RecordName.fitting(Set.of(pattern.substring(0, own)), parent);
    }
    return parent + pattern.substring(own, pattern.length() - "ID".length());
  }

  /** Throws unless these are values that a record of this kind can have. */
  public void checkValues(Fields values) {
    fields.forEach(field -> field.accept(values.get(field.path())));
  }

  /** The record that must exist for this one to be created. */
  public Optional<RecordName> parent(RecordName name, Fields values) {
    for (Field<?> field : fields) {
      if (field.presence() == Field.Presence.PARENT) {
        return Optional.ofNullable(values.get(field.path())).map(RecordName::new);
      }
    }
    return name.parent();
  }

  /** The author's change on top of theirs, unless the two meet or the result breaks a rule. */
  public Optional<Fields> merge(Merge merge) {
    // An invalid value is the author's own mistake, and no conflict.
    return merge
        .result(this::mergeGroupOf)
        .filter(
            merged ->
                rules
                    .check(merge.theirs(), merged)
                    .filter(v -> v.type() == Violation.Type.RULE)
                    .isEmpty());
  }

  private String mergeGroupOf(String path) {
    return fields.stream()
        .filter(field -> field.path().equals(path))
        .map(Field::mergeGroup)
        .findAny()
        .orElse(path);
  }

  /** Of a record's values, or of the filters of a list. */
  public SearchKeys searchKeys(Fields values) {
    return new SearchKeys(searchKey(values, false), searchKey(values, true));
  }

  private @Nullable String searchKey(Fields values, boolean byPrefix) {
    for (Field<?> field : fields) {
      Field.Search search = field.search();
      if (search != null && search.byPrefix() == byPrefix) {
        String value = values.get(field.path());
        return value == null ? null : search.key().apply(value);
      }
    }
    return null;
  }
}
