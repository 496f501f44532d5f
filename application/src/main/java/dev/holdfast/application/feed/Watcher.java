package dev.holdfast.application.feed;

import dev.holdfast.application.port.Cursor;
import dev.holdfast.domain.journal.JournalEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Somebody who follows the feed. No method may block, and {@link #fail} may come from any thread.
 */
public interface Watcher {
  /** While false, the watcher is sent nothing, and catches up from the journal later. */
  boolean isReady();

  /**
   * Sends the first events, as many as there is room for, and returns how many. The cursor goes
   * only with all of them, and is null if the last commit here goes on in the next message.
   */
  int send(List<JournalEntry> events, @Nullable Cursor cursor);

  /** The database no longer has the watcher's place. Nothing follows. */
  void expire();

  /** Nothing follows, but the last cursor can resume the watch. */
  void fail(Throwable failure);
}
