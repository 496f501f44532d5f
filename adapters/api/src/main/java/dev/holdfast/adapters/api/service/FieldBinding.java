package dev.holdfast.adapters.api.service;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.domain.record.Field;
import dev.holdfast.domain.record.MapField;
import dev.holdfast.domain.record.Patch;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A field that callers may set, and how it goes from a message into a patch. */
interface FieldBinding<M> {
  String path();

  /** Sets the field if the message has it. If not, a field that is named is cleared. */
  void read(M message, boolean named, Patch.Builder patch);

  /** Reads a path below this field, or returns false if it has none such. */
  default boolean readPart(M message, String path, Patch.Builder patch) {
    return false;
  }

  static <M, V> FieldBinding<M> of(Field<V> field, Predicate<M> present, Function<M, V> value) {
    return new Single<>(field, present, message -> Optional.of(value.apply(message)));
  }

  /** A text field, which present and empty clears. */
  static <M, V> FieldBinding<M> text(
      Field<V> field, Predicate<M> present, Function<M, String> text, Function<String, V> value) {
    return new Single<>(
        field,
        present,
        message -> Optional.of(text.apply(message)).filter(given -> !given.isEmpty()).map(value));
  }

  /** A field with one value. */
  record Single<M, V>(Field<V> field, Predicate<M> present, Function<M, Optional<V>> value)
      implements FieldBinding<M> {
    @Override
    public String path() {
      return field.path();
    }

    @Override
    public void read(M message, boolean named, Patch.Builder patch) {
      if (present.test(message)) {
        patch.set(field, value.apply(message).orElse(null));
      } else if (named) {
        patch.set(field, null);
      }
    }
  }

  /** A map whose keys can be named one by one. The checks refuse what it may not hold. */
  record Entries<M>(
      MapField field, Function<M, Map<String, String>> entries, Consumer<Map<String, String>> check)
      implements FieldBinding<M> {
    @Override
    public String path() {
      return field.path();
    }

    @Override
    public void read(M message, boolean named, Patch.Builder patch) {
      Map<String, String> given = entries.apply(message);
      check.accept(given);
      if (named) {
        patch.empty(field);
      }
      given.forEach((key, value) -> patch.set(field, key, value));
    }

    @Override
    public boolean readPart(M message, String path, Patch.Builder patch) {
      String key = field.keyOf(path).map(Entries::unquoted).orElse(null);
      if (key != null) {
        String value = entries.apply(message).get(key);
        check.accept(Map.of(key, requireNonNullElse(value, "")));
        patch.set(field, key, value);
      }
      return key != null;
    }

    /** A mask may put a key in backticks, and then doubles those within it. */
    private static String unquoted(String key) {
      return key.length() > 1 && key.startsWith("`") && key.endsWith("`")
          ? key.substring(1, key.length() - 1).replace("``", "`")
          : key;
    }
  }
}
