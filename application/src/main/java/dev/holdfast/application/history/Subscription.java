package dev.holdfast.application.history;

import dev.holdfast.application.port.Cursor;
import dev.holdfast.application.port.Interest;
import dev.holdfast.domain.commit.JournalEntry;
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
  final Interest interest;
  private final Consumer<Subscription> remove;
  private final AtomicBoolean ended = new AtomicBoolean();

  /** Null until a watch that starts now is first served. */
  @Nullable Cursor cursor;

  long lastServed;
  private boolean greeted;
  private boolean midCommit;
  private long lastSent;

  Subscription(
      Watcher watcher, Interest interest, @Nullable Cursor cursor, Consumer<Subscription> remove) {
    this.watcher = watcher;
    this.interest = interest;
    this.cursor = cursor;
    this.remove = remove;
  }

  void deliver(Delivery delivery, long nanoTime) {
    if (!greeted) {
      greeted = true;
      send(List.of(), cursor, nanoTime);
    }
    List<JournalEntry> events = new ArrayList<>();
    for (JournalEntry event : delivery.events()) {
      if (interest.covers(event.decision().name())) {
        events.add(event);
      }
    }
    cursor = delivery.end();
    lastServed = nanoTime;
    boolean owesCursor = midCommit || nanoTime - lastSent >= HEARTBEAT.toNanos();
    if (!events.isEmpty() || (owesCursor && delivery.endsCommit())) {
      midCommit = !delivery.endsCommit();
      send(events, midCommit ? null : cursor, nanoTime);
    }
  }

  private void send(List<JournalEntry> events, @Nullable Cursor place, long nanoTime) {
    lastSent = nanoTime;
    watcher.send(events, place);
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
