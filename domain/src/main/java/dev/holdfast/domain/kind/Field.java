package dev.holdfast.domain.kind;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One field of a kind. Every value is stored as text, which a typed value checks and reads.
 *
 * @param parse throws {@link InvalidValueException} for text that is not such a value
 * @param fallback what clearing it sets it to, if anything
 * @param mergeGroup fields of one group count as one in a merge
 */
public record Field<V>(
    String path,
    Function<String, V> parse,
    Presence presence,
    @Nullable String fallback,
    String mergeGroup,
    @Nullable Search search) {

  /** Whether a record must have a value. */
  public enum Presence {
    OPTIONAL,
    REQUIRED,
    /** Optional, and set by Holdfast alone, so never in conflict. */
    COMPUTED,
    /** Required, and names a record that must exist for this one to be created. */
    PARENT
  }

  /**
   * How lists filter by a field. A kind has at most one field of each sort.
   *
   * @param key checks a value or a filter, and gives the form in which they are compared
   */
  public record Search(boolean byPrefix, UnaryOperator<String> key) {}

  public static <V> Field<V> of(String path, Function<String, V> parse, Presence presence) {
    return new Field<>(path, parse, presence, null, path, null);
  }

  public Field<V> orElse(String text) {
    return new Field<>(path, parse, presence, text, mergeGroup, search);
  }

  public Field<V> mergedWith(Field<?> other) {
    return new Field<>(path, parse, presence, fallback, other.mergeGroup, search);
  }

  public Field<V> searched(boolean byPrefix, UnaryOperator<String> key) {
    return new Field<>(path, parse, presence, fallback, mergeGroup, new Search(byPrefix, key));
  }

  /** Checks a value, or null for none, and returns what is to be stored. */
  public @Nullable String accept(@Nullable String text) {
    String stored = text == null ? fallback : text;
    if (stored != null) {
      var unused = parse.apply(stored);
    } else if (presence == Presence.REQUIRED || presence == Presence.PARENT) {
      throw new InvalidValueException("is required");
    }
    return stored;
  }

  public @Nullable V find(Fields fields) {
    String text = fields.get(path);
    return text == null ? null : parse.apply(text);
  }

  /** The value of a field that is required or has a fallback. */
  public V get(Fields fields) {
    return requireNonNull(find(fields), path);
  }
}
