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

  private final boolean replacesAll;
  private final List<String> emptied;
  private final SortedMap<String, List<String>> orders;
  private final SortedMap<String, Optional<String>> values;

  private Patch(Builder builder) {
    replacesAll = builder.replacesAll;
    emptied = List.copyOf(builder.emptied);
    orders = new TreeMap<>(builder.orders);
    values = new TreeMap<>(builder.values);
  }

  public static Builder builder() {
    return new Builder();
  }

  public Fields applyTo(Fields fields) {
    return (replacesAll ? Fields.EMPTY : fields)
        .edited(
            edit -> {
              emptied.forEach(map -> Fields.below(map, edit).clear());
              values.forEach((path, value) -> edit.compute(path, (key, old) -> value.orElse(null)));
              orders.forEach(
                  (list, given) -> {
                    List<String> existing =
                        emptied.contains(list) ? List.of() : KeyOrder.of(edit.get(list));
                    KeyOrder.store(list, KeyOrder.arranged(existing, given), edit);
                  });
            });
  }

  /** Whether it gives the path a value. */
  public boolean sets(String path) {
    return values.getOrDefault(path, Optional.empty()).isPresent();
  }

  /** Spells the patch out, the same way however it was built. */
  public void describe(Consumer<String> words) {
    if (replacesAll) {
      words.accept("replace all");
    }
    orders.forEach((list, keys) -> List.of("order", list, String.join("\n", keys)).forEach(words));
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

    private final SortedMap<String, List<String>> orders = new TreeMap<>();
    private boolean replacesAll;

    private Builder() {}

    /** Clears every path that this patch does not set, also those that its author does not know. */
    public Builder replaceAll() {
      replacesAll = true;
      return this;
    }

    /** Needed for each keyed list that the patch touches: the keys that it sets, in their order. */
    public Builder order(String list, List<String> keys) {
      orders.put(list, List.copyOf(keys));
      return this;
    }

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
