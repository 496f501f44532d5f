package dev.holdfast.domain.record;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The three-way merge, for every kind of record.
 *
 * @param base what the author saw
 * @param theirs what the record has become since
 * @param yours what the author made of the base
 */
public record Merge(Kind<?> kind, Fields base, Fields theirs, Fields yours) {

  /** The author's change on top of theirs, unless the two meet or the result breaks a rule. */
  public Optional<Fields> result() {
    // Two changes to one field conflict even when they agree: two raises of 100 are not one.
    Set<String> taken = new HashSet<>();
    base.diff(theirs).forEach(path -> taken.add(kind.mergesAs(path)));
    List<String> changed = base.diff(yours);
    if (changed.stream().anyMatch(path -> taken.contains(kind.mergesAs(path)))) {
      return Optional.empty();
    }
    Fields merged =
        theirs.edited(
            edit -> changed.forEach(path -> edit.compute(path, (key, old) -> yours.get(path))));
    // An invalid value is the author's own mistake, and no conflict.
    boolean breaksRule =
        kind.checkFields(theirs, merged).filter(v -> v.type() == Violation.Type.RULE).isPresent();
    return breaksRule ? Optional.empty() : Optional.of(merged);
  }
}
