package dev.holdfast.application.access;

import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.write.Origin;
import java.util.Set;
import java.util.function.Consumer;

/** The call that a piece of work is for. By default nobody can call it off. */
public interface Call {
  Call BACKGROUND = of(new Identity(Origin.job("").actor(), Set.of()));

  static Call of(Identity identity) {
    return () -> identity;
  }

  Identity identity();

  /** The method that it came through, for the journal. */
  default String entry() {
    return "";
  }

  /** Whose share of the instance it uses. */
  default Operator caller() {
    return identity().actor().caller();
  }

  /** Whether the caller has hung up or run out of time. */
  default boolean isGone() {
    return false;
  }

  default void whenGone(Runnable action) {}

  /**
   * For a call that lasts. If its token expires or loses its key first, the action gets the error
   * that the call must end with. It may run on any thread, and must not block.
   */
  default void whenTokenEnds(Consumer<RuntimeException> action) {}
}
