package dev.holdfast.application.commit;

import static java.util.Objects.requireNonNull;

import dev.holdfast.application.port.LockKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;

/** The units that stepped aside, queued by the locks that they wait for. */
final class LockWaitQueues {
  private final Map<SortedSet<LockKey>, Deque<PendingUnit>> queues = new LinkedHashMap<>();

  /** One lane waits for a whole queue, so one stuck record cannot occupy them all. */
  private final Set<SortedSet<LockKey>> attended = new HashSet<>();

  synchronized void add(PendingUnit unit) {
    queues.computeIfAbsent(unit.obstacles, locks -> new ArrayDeque<>()).add(unit);
    notifyAll();
  }

  /** The locks of the oldest queue that no lane attends to. The caller must {@link #leave} it. */
  synchronized SortedSet<LockKey> attend() throws InterruptedException {
    while (true) {
      for (SortedSet<LockKey> locks : queues.keySet()) {
        if (attended.add(locks)) {
          return locks;
        }
      }
      wait();
    }
  }

  synchronized void leave(SortedSet<LockKey> locks) {
    attended.remove(locks);
    notifyAll();
  }

  /** Takes a group from an attended queue. */
  synchronized List<PendingUnit> take(SortedSet<LockKey> locks) {
    Deque<PendingUnit> queue = requireNonNull(queues.remove(locks));
    List<PendingUnit> members = Group.takeMembers(queue, next -> !next.large);
    if (!queue.isEmpty()) {
      queues.put(locks, queue);
    }
    return members;
  }

  /** Takes what is left of this attended queue, and of all that nobody attends to. */
  synchronized List<PendingUnit> takeStranded(SortedSet<LockKey> own) {
    List<PendingUnit> stranded = new ArrayList<>();
    for (SortedSet<LockKey> locks : List.copyOf(queues.keySet())) {
      if (locks.equals(own) || !attended.contains(locks)) {
        stranded.addAll(requireNonNull(queues.remove(locks)));
      }
    }
    stranded.forEach(unit -> unit.obstacles = Collections.emptySortedSet());
    return stranded;
  }
}
