package dev.holdfast.domain.record;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The three-way merge, for every kind of record.
 *
 * @param base what the author saw
 * @param theirs what the record has become since
 * @param yours what the author made of the base
 */
public record Merge(Fields base, Fields theirs, Fields yours) {

  /** The author's change on top of theirs, unless both changed paths of one group. */
  public Optional<Fields> result(UnaryOperator<String> groupOf) {
    // Two changes to one field conflict even when they agree: two raises of 100 are not one.
    Set<String> taken = new HashSet<>();
    base.diff(theirs).forEach(path -> taken.add(groupOf.apply(path)));
    List<String> changed = base.diff(yours);
    if (changed.stream().anyMatch(path -> taken.contains(groupOf.apply(path)))) {
      return Optional.empty();
    }
    return Optional.of(
        theirs.edited(
            edit -> changed.forEach(path -> edit.compute(path, (key, old) -> yours.get(path)))));
  }
}
