package dev.holdfast.domain.record;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record's values by path: the form for diff, merge and storage. Rules use the typed value. */
public final class Fields {
  public static final Fields EMPTY = new Fields(new TreeMap<>());

  private final NavigableMap<String, String> values;

  private volatile @Nullable Parsed parsed;

  private record Parsed(Function<Fields, ?> parser, Object value) {}

  private Fields(NavigableMap<String, String> values) {
    this.values = values;
  }

  public static Fields of(Map<String, String> values) {
    return new Fields(new TreeMap<>(values));
  }

  public @Nullable String get(String path) {
    return values.get(path);
  }

  /** The top-level field that a path belongs to. */
  public static String fieldOf(String path) {
    int dot = path.indexOf('.');
    return dot < 0 ? path : path.substring(0, dot);
  }

  /**
   * These values as a parser reads them. Small ones remember that, as a save needs it several
   * times.
   */
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The same parser gives the same type.
  public <T> T parsedBy(Function<Fields, T> parser) {
    Parsed known = parsed;
    if (known == null || known.parser() != parser) {
      known = new Parsed(parser, parser.apply(this));
      parsed = memory() <= 8 << 10 ? known : null;
    }
    return (T) known.value();
  }

  /** The entries of a map field, whose paths are its own, a dot and a key. */
  public Map<String, String> entriesOf(String map) {
    Map<String, String> entries = new LinkedHashMap<>();
    below(map, values)
        .forEach((path, value) -> entries.put(path.substring(map.length() + 1), value));
    return entries;
  }

  /** In the order of characters, the slash comes right after the dot. */
  static SortedMap<String, String> below(String map, SortedMap<String, String> values) {
    return values.subMap(map + '.', map + '/');
  }

  public SortedMap<String, String> asMap() {
    return Collections.unmodifiableSortedMap(values);
  }

  /** At least the bytes that they take in memory. */
  public int memory() {
    int bytes = 0;
    for (Map.Entry<String, String> entry : values.entrySet()) {
      bytes += 150 + 2 * (entry.getKey().length() + entry.getValue().length());
    }
    return bytes;
  }

  /** The paths, in order, whose values differ between these fields and the others. */
  public List<String> diff(Fields other) {
    List<String> paths = new ArrayList<>();
    values.forEach(
        (path, value) -> {
          if (!value.equals(other.get(path))) {
            paths.add(path);
          }
        });
    for (String path : other.values.keySet()) {
      if (!values.containsKey(path)) {
        paths.add(path);
      }
    }
    Collections.sort(paths);
    return Collections.unmodifiableList(paths);
  }

  Fields edited(Consumer<NavigableMap<String, String>> edit) {
    NavigableMap<String, String> copy = new TreeMap<>(values);
    edit.accept(copy);
    return new Fields(copy);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fields fields && values.equals(fields.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** Paths only, so that no value reaches a log by accident. */
  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
