package dev.holdfast.application.access;

import dev.holdfast.domain.record.Actor;
import java.util.Set;

/** Who makes a call, and what their token allows. */
public record Identity(Actor actor, Set<Scope> scopes) {

  public boolean may(Scope needed) {
    for (Scope scope : scopes) {
      if (scope.includes(needed)) {
        return true;
      }
    }
    return false;
  }
}
