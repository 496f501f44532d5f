package dev.holdfast.domain.record;

import java.util.Set;

/**
 * Who asks: the caller that proved its identity, and the operator that it acts for.
 *
 * @param roles from the caller's token, for a site's rules. The journal does not keep them
 */
public record Actor(Operator caller, Operator operator, Set<String> roles) {
  public Actor(Operator caller, Operator operator) {
    this(caller, operator, Set.of());
  }

  public static Actor self(Operator operator) {
    return new Actor(operator, operator);
  }
}
