package dev.holdfast.bootstrap.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Catches one commit as it passes a proxy. Its writes and its COMMIT are a single request. */
final class CommitInterceptor {
  /** A verdict is sent to the database only in the commit that journals it. */
  static final String ANY_SAVE = "SAVED";

  enum Point {
    /** The transaction has its row locks, and the server has part of the request. */
    MID_REQUEST,
    /** The transaction has committed, and the instance does not know. */
    BEFORE_REPLY
  }

  /** A commit that is to be held at a point, until it is released or its connection is cut. */
  static final class Catch {
    private final String marker;
    final Point point;
    private final CompletableFuture<Void> held = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    private Catch(String marker, Point point) {
      this.marker = marker;
      this.point = point;
    }

    Catch await() {
      held.orTimeout(WaitLimit.LIMIT.toSeconds(), SECONDS).join();
      return this;
    }

    boolean isHeld() {
      return held.isDone();
    }

    void release() {
      released.complete(true);
    }

    void cut() {
      released.complete(false);
    }

    /** Blocks the proxy's thread, and says whether the connection goes on. */
    boolean hold() {
      held.complete(null);
      return released.completeOnTimeout(false, WaitLimit.LIMIT.toSeconds(), SECONDS).join();
    }
  }

  private final AtomicReference<Catch> armed = new AtomicReference<>();

  /** Catches the next request that has this text in it. */
  Catch set(String marker, Point point) {
    Catch next = new Catch(marker, point);
    armed.set(next);
    return next;
  }

  Optional<Catch> spring(byte[] request, int length) {
    return Optional.ofNullable(armed.get())
        .filter(next -> new String(request, 0, length, ISO_8859_1).contains(next.marker))
        .filter(next -> armed.compareAndSet(next, null));
  }
}
