package dev.holdfast.adapters.api.token;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.write.Actor;
import io.grpc.Context;
import java.util.Set;

/** Who makes a call, and what their token allows. */
public record Identity(Actor actor, Set<Scope> scopes) {
  public static final Context.Key<Identity> KEY = Context.key("holdfast-identity");

  /** The identity of the call being served. */
  public static Identity current() {
    return requireNonNull(KEY.get(), "the call was not authenticated");
  }

  public boolean may(Scope needed) {
    for (Scope scope : scopes) {
      if (scope.includes(needed)) {
        return true;
      }
    }
    return false;
  }
}
