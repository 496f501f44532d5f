package dev.holdfast.application.port;

import dev.holdfast.domain.record.Operator;
import java.util.function.Consumer;

/** The call that a piece of work is for. */
public interface Call {
  /** For work that nobody can call off. */
  Call BACKGROUND =
      new Call() {
        private final Operator service = new Operator("holdfast");

        @Override
        public Operator caller() {
          return service;
        }

        @Override
        public boolean isGone() {
          return false;
        }

        @Override
        public void whenGone(Runnable action) {}

        @Override
        public void whenTokenEnds(Consumer<RuntimeException> action) {}
      };

  /** Whose token made the call, whichever operator it acts for. */
  Operator caller();

  /** Whether the caller has hung up or run out of time. */
  boolean isGone();

  void whenGone(Runnable action);

  /**
   * For a call that lasts. If its token expires or loses its key first, the action gets the error
   * that the call must end with. It may run on any thread, and must not block.
   */
  void whenTokenEnds(Consumer<RuntimeException> action);
}
