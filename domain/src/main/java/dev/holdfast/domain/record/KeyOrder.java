package dev.holdfast.domain.record;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The order of a keyed list's items, stored as their keys, one to a line. */
public final class KeyOrder {
  private KeyOrder() {}

  public static String checkKey(String key) {
    if (key.isEmpty() || key.indexOf('\n') >= 0) {
      throw new InvalidValueException("must give each item a key, on one line");
    }
    return Text.upTo(128, key);
  }

  public static List<String> of(@Nullable String stored) {
    return stored == null ? List.of() : List.of(stored.split("\n", -1));
  }

  /** Stores the order of the items that the list now has. Those that it lacks go last. */
  static void store(String list, Collection<String> order, SortedMap<String, String> values) {
    Set<String> present = new LinkedHashSet<>();
    Fields.below(list, values)
        .keySet()
        .forEach(path -> present.add(path.substring(list.length() + 1)));
    Set<String> keys = new LinkedHashSet<>(order);
    keys.retainAll(present);
    keys.addAll(present);
    values.compute(list, (path, old) -> keys.isEmpty() ? null : String.join("\n", keys));
  }

  /** The given keys that exist take each other's places, in their given order. New ones join. */
  static List<String> arranged(List<String> existing, List<String> given) {
    Set<String> moved = new HashSet<>(given);
    Iterator<String> next = given.stream().filter(new HashSet<>(existing)::contains).iterator();
    return withAdditions(
        existing.stream().map(key -> moved.contains(key) ? next.next() : key).toList(), given);
  }

  /**
   * Both sides' items, or nothing if both moved old ones. Where both added some in one place, yours
   * come last, unless you moved others.
   */
  static Optional<List<String>> merged(List<String> base, List<String> theirs, List<String> yours) {
    if (!reorders(base, yours)) {
      return Optional.of(withAdditions(theirs, yours));
    }
    return reorders(base, theirs) ? Optional.empty() : Optional.of(withAdditions(yours, theirs));
  }

  private static boolean reorders(List<String> base, List<String> side) {
    return !base.stream()
        .filter(new HashSet<>(side)::contains)
        .toList()
        .equals(side.stream().filter(new HashSet<>(base)::contains).toList());
  }

  /** Puts each key that only the other has before the next shared one there, or else at the end. */
  private static List<String> withAdditions(List<String> order, List<String> other) {
    Set<String> shared = new HashSet<>(order);
    Map<String, List<String>> before = new HashMap<>();
    List<String> added = new ArrayList<>();
    for (String key : other) {
      if (shared.contains(key)) {
        before.put(key, List.copyOf(added));
        added.clear();
      } else {
        added.add(key);
      }
    }
    List<String> all = new ArrayList<>();
    for (String key : order) {
      all.addAll(before.getOrDefault(key, List.of()));
      all.add(key);
    }
    all.addAll(added);
    return all;
  }
}
