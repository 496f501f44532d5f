package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Fields;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that a kind demands of its records, or of each save.
 *
 * @param fields all the top-level fields that it reads; or null if it also looks at the save
 *     itself: at the record before it, or at who saves
 * @param totals the names of those that it reads. Then it must not look at the save itself
 * @param test never throws: a failure to evaluate is a violation
 */
public record Rule(
    @Nullable Set<String> fields,
    Set<String> totals,
    Function<Proposal, Optional<Violation>> test) {

  public static Rule ofEverySave(Function<Proposal, Optional<Violation>> test) {
    return new Rule(null, Set.of(), test);
  }

  /** If not, the rule is not asked, so that a record that predates it can still be edited. */
  public boolean concerns(List<String> changedPaths) {
    return fields == null || changedPaths.stream().map(Fields::fieldOf).anyMatch(fields::contains);
  }
}
