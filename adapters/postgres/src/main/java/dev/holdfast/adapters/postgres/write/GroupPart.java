package dev.holdfast.adapters.postgres.write;

import dev.holdfast.application.port.WritePort.RowChange;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.state.StoredRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * As much of a group as one statement may carry: nearly always all of it. On its way to the driver
 * text is copied several times, and JSON can make it six times as long.
 *
 * @param firstSeq the place of its first entry in the whole group
 */
record GroupPart(List<RowChange> changes, List<JournalEntry> entries, int firstSeq) {
  private static final int MAX_BYTES = 1 << 20;
  private static final int BYTES_PER_OPERATOR = 600;

  static List<GroupPart> split(Collection<RowChange> changes, List<JournalEntry> entries) {
    Splitter parts = new Splitter();
    for (RowChange change : changes) {
      StoredRecord row = change.after();
      parts
          .withRoomFor(
              row.revision().fields().memory()
                  + BYTES_PER_OPERATOR * row.reservationState().waiters().size())
          .changes()
          .add(change);
    }
    entries.forEach(entry -> parts.withRoomFor(bytesOf(entry)).entries().add(entry));
    return parts.all;
  }

  private static int bytesOf(JournalEntry entry) {
    Decision decision = entry.decision();
    int bytes =
        2 * decision.comment().length()
            + 2 * BYTES_PER_OPERATOR * decision.reservationAfter().waiters().size();
    for (String path : decision.changedPaths()) {
      bytes += 2 * path.length();
    }
    return bytes + entry.newRevision().map(revision -> revision.fields().memory()).orElse(0);
  }

  private static final class Splitter {
    final List<GroupPart> all = new ArrayList<>();
    private GroupPart last = begin(0);
    private int filled;

    GroupPart withRoomFor(int bytes) {
      if (filled > 0 && filled + bytes > MAX_BYTES) {
        last = begin(last.firstSeq() + last.entries().size());
        filled = 0;
      }
      filled += bytes;
      return last;
    }

    private GroupPart begin(int firstSeq) {
      GroupPart part = new GroupPart(new ArrayList<>(), new ArrayList<>(), firstSeq);
      all.add(part);
      return part;
    }
  }
}
