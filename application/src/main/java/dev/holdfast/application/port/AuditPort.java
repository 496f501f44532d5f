package dev.holdfast.application.port;

import dev.holdfast.domain.journal.audit.AuditEntry;
import dev.holdfast.domain.journal.audit.RowComparison;
import org.jspecify.annotations.Nullable;

/** All that is stored, a page at a time, each page from a snapshot of its own. */
public interface AuditPort {
  /** About how many rows and journal entries there are. */
  long estimatedSize();

  Page<RowComparison> rows(@Nullable String after);

  /** In order of name and version. */
  Page<AuditEntry> entries(@Nullable String after);
}
