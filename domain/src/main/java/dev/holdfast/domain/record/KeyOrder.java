package dev.holdfast.domain.record;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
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

  /**
   * The given keys take the places that they have and new ones at the end, in their given order.
   */
  static List<String> arranged(List<String> existing, List<String> given) {
    Set<String> moved = new HashSet<>(given);
    Set<String> places = new LinkedHashSet<>(existing);
    places.addAll(given);
    Iterator<String> next = given.iterator();
    return places.stream().map(key -> moved.contains(key) ? next.next() : key).toList();
  }

  /** Both sides' items, theirs first where both added some; or nothing if both moved old ones. */
  static Optional<List<String>> merged(List<String> base, List<String> theirs, List<String> yours) {
    if (!reorders(base, yours)) {
      return Optional.of(withAdditions(theirs, yours, true));
    }
    return reorders(base, theirs)
        ? Optional.empty()
        : Optional.of(withAdditions(yours, theirs, false));
  }

  private static boolean reorders(List<String> base, List<String> side) {
    return !base.stream()
        .filter(Set.copyOf(side)::contains)
        .toList()
        .equals(side.stream().filter(Set.copyOf(base)::contains).toList());
  }

  /** Puts each key that only the other side has next to a neighbour that it has there. */
  private static List<String> withAdditions(
      List<String> order, List<String> other, boolean afterOwn) {
    List<String> all = new ArrayList<>(order);
    int at = afterOwn ? all.size() : 0;
    for (int step = 0; step < other.size(); step++) {
      String key = other.get(afterOwn ? other.size() - 1 - step : step);
      int found = all.indexOf(key);
      if (found < 0) {
        all.add(at, key);
      }
      at = (found < 0 ? at : found) + (afterOwn ? 0 : 1);
    }
    return all;
  }
}
