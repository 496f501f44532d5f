package dev.holdfast.application.commit;

import dev.holdfast.domain.decision.Snapshot;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.write.Footprint;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the dry runs that came together would have saved, so that each sees the earlier ones, in
 * whichever lane. A record is forgotten once no unanswered one of them needs it.
 */
final class DryRuns {
  private final Snapshot.Facts pretended =
      new Snapshot.Facts(
          new ConcurrentHashMap<>(),
          new ConcurrentHashMap<>(),
          new ConcurrentHashMap<>(),
          new ConcurrentHashMap<>());
  private final Map<Object, Integer> needs = new HashMap<>();

  synchronized void expect(Footprint footprint) {
    footprint.all().forEach(key -> needs.merge(key, 1, Integer::sum));
  }

  Snapshot over(Snapshot real) {
    return real.pretending(pretended);
  }

  void add(Snapshot.Facts more) {
    pretended.add(more);
  }

  synchronized void answered(Footprint footprint) {
    footprint
        .all()
        .forEach(key -> needs.compute(key, (same, count) -> count == 1 ? null : count - 1));
    // A later one may need a small record's keys or totals, though its footprint does not say so.
    pretended
        .records()
        .values()
        .removeIf(
            record ->
                !needs.containsKey(record.name())
                    && (record.links().equals(Links.NONE)
                        || record.revision().fields().memory() > 8 << 10));
    pretended.receipts().keySet().retainAll(needs.keySet());
    pretended.revisions().keySet().removeIf(key -> !needs.containsKey(key.name()));
  }
}
