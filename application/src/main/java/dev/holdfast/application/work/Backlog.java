package dev.holdfast.application.work;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;

/** A queue that is served in batches. Whoever adds to it keeps it within a bound. */
public final class Backlog<T> {
  private final Deque<T> items = new ArrayDeque<>();
  private final ToIntFunction<T> weight;

  public Backlog(ToIntFunction<T> weight) {
    this.weight = weight;
  }

  public synchronized void addAll(Collection<T> more) {
    items.addAll(more);
    notifyAll();
  }

  /** Takes what is waiting, up to a weight but at least one. It never sleeps to fill a batch. */
  public synchronized List<T> take(int maxWeight) throws InterruptedException {
    while (items.isEmpty()) {
      wait();
    }
    List<T> batch = new ArrayList<>();
    for (int total = 0; !items.isEmpty(); ) {
      total += weight.applyAsInt(items.getFirst());
      if (total > maxWeight && !batch.isEmpty()) {
        break;
      }
      batch.add(items.removeFirst());
    }
    return batch;
  }

  public synchronized int size() {
    return items.size();
  }
}
