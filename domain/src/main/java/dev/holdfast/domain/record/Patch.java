package dev.holdfast.domain.record;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an author asks to set and to clear. It says nothing of any other field. */
public final class Patch {
  public static final Patch EMPTY = builder().build();

  private final List<String> emptied;
  private final SortedMap<String, Optional<String>> values;

  private Patch(Builder builder) {
    emptied = List.copyOf(builder.emptied);
    values = new TreeMap<>(builder.values);
  }

  public static Builder builder() {
    return new Builder();
  }

  public Fields applyTo(Fields fields) {
    return fields.edited(
        edit -> {
          emptied.forEach(map -> Fields.below(map, edit).clear());
          values.forEach((path, value) -> edit.compute(path, (key, old) -> value.orElse(null)));
        });
  }

  /** Spells the patch out, the same way however it was built. */
  public void describe(Consumer<String> words) {
    for (String map : emptied) {
      words.accept("empty");
      words.accept(map);
    }
    values.forEach(
        (path, value) -> {
          words.accept(value.isPresent() ? "set" : "clear");
          words.accept(path);
          value.ifPresent(words);
        });
  }

  /** Collects values that their fields have accepted. */
  public static final class Builder {
    private final SortedSet<String> emptied = new TreeSet<>();
    private final SortedMap<String, Optional<String>> values = new TreeMap<>();

    private Builder() {}

    /** Null clears. */
    public Builder set(String path, @Nullable String value) {
      values.put(path, Optional.ofNullable(value));
      return this;
    }

    /** Clears every key that this patch does not set. */
    public Builder empty(String map) {
      emptied.add(map);
      return this;
    }

    public Patch build() {
      return new Patch(this);
    }
  }
}
