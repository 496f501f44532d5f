package dev.holdfast.application.feed;

import dev.holdfast.application.port.Cursor;
import dev.holdfast.domain.journal.JournalEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A watcher's place in the feed: all that a slow watcher costs. Only the feed's thread moves it.
 */
public final class Subscription implements AutoCloseable {
  private static final Duration HEARTBEAT = Duration.ofSeconds(5);

  final Watcher watcher;
  final Selection selection;
  private final Consumer<Subscription> remove;
  private final AtomicBoolean ended = new AtomicBoolean();

  /** Null until a watch that starts now is first served. */
  @Nullable Cursor cursor;

  long lastServed;
  private boolean greeted;
  private boolean midCommit;
  private long lastSent;

  /** How many of its events past the cursor the watcher has, having had room for no more. */
  private int sentAhead;

  Subscription(
      Watcher watcher,
      Selection selection,
      @Nullable Cursor cursor,
      Consumer<Subscription> remove) {
    this.watcher = watcher;
    this.selection = selection;
    this.cursor = cursor;
    this.remove = remove;
  }

  /** Returns whether the watcher took it all. If not, the cursor stays, to be read from again. */
  boolean deliver(Delivery delivery, long nanoTime) {
    lastServed = nanoTime;
    if (!greeted) {
      greeted = true;
      send(List.of(), cursor, nanoTime);
    }
    List<JournalEntry> events = new ArrayList<>();
    for (JournalEntry event : delivery.events()) {
      if (selection.wanted().test(event.decision().name())) {
        events.add(event);
      }
    }
    // Read with other watchers' events, a delivery can end before what this one has been sent.
    int known = Math.min(sentAhead, events.size());
    boolean resumable = delivery.endsCommit() && known == sentAhead;
    List<JournalEntry> fresh = events.subList(known, events.size());
    boolean owesCursor = midCommit || nanoTime - lastSent >= HEARTBEAT.toNanos();
    if (!fresh.isEmpty() || (owesCursor && resumable)) {
      int taken = send(fresh, resumable ? delivery.end() : null, nanoTime);
      if (taken < fresh.size()) {
        sentAhead += taken;
        midCommit = true;
        return false;
      }
      midCommit = !resumable;
    }
    sentAhead -= known;
    cursor = delivery.end();
    return true;
  }

  private int send(List<JournalEntry> events, @Nullable Cursor place, long nanoTime) {
    lastSent = nanoTime;
    return watcher.send(events, place);
  }

  /** Returns whether this call was the one that ended it. */
  boolean end() {
    boolean first = ended.compareAndSet(false, true);
    if (first) {
      remove.accept(this);
    }
    return first;
  }

  @Override
  public void close() {
    end();
  }
}
