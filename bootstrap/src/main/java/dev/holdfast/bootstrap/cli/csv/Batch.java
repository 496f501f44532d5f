package dev.holdfast.bootstrap.cli.csv;

import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Rows that go in one call. Those already refused keep their place, so the report is in order. */
final class Batch {
  private static final int MAX_ROWS = 1000;

  /** With one more row of the greatest length, still within a message's 4 MiB. */
  private static final int MAX_BYTES = 512 * 1024;

  private record Entry(long line, List<Fault> faults) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<Write> writes = new ArrayList<>();
  private int bytes;

  void add(long line, Write write) {
    entries.add(new Entry(line, List.of()));
    writes.add(write);
    bytes += write.getSerializedSize();
  }

  void refuse(long line, List<Fault> faults) {
    entries.add(new Entry(line, faults));
  }

  boolean isFull() {
    return entries.size() >= MAX_ROWS || bytes >= MAX_BYTES;
  }

  List<Write> writes() {
    return writes;
  }

  void report(List<WriteResult> results, Report report) {
    Iterator<WriteResult> result = results.iterator();
    for (Entry entry : entries) {
      if (entry.faults.isEmpty()) {
        report.answered(entry.line, result.next());
      } else {
        report.unreadable(entry.line, entry.faults);
      }
    }
  }
}
