package dev.holdfast.domain.record;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One named field of a kind of record, and how its typed value is stored as text.
 *
 * @param required whether a record must have a value for it
 * @param fallback what clearing it sets it to, if anything
 */
public record Field<V>(
    String path,
    Function<String, V> parse,
    Function<V, String> print,
    boolean required,
    @Nullable V fallback) {

  public static <V> Field<V> optional(
      String path, Function<String, V> parse, Function<V, String> print) {
    return new Field<>(path, parse, print, false, null);
  }

  public static <V> Field<V> required(
      String path, Function<String, V> parse, Function<V, String> print) {
    return new Field<>(path, parse, print, true, null);
  }

  public Field<V> withFallback(V value) {
    return new Field<>(path, parse, print, required, value);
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
