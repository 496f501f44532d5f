package dev.holdfast.application.port;

/** The call that a piece of work is for. */
public interface Call {
  /** For work that nobody can call off. */
  Call BACKGROUND =
      new Call() {
        @Override
        public boolean isGone() {
          return false;
        }

        @Override
        public void whenGone(Runnable action) {}
      };

  /** Whether the caller has hung up or run out of time. */
  boolean isGone();

  void whenGone(Runnable action);
}
