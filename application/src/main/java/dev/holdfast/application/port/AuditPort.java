package dev.holdfast.application.port;

import dev.holdfast.domain.journal.audit.AuditEntry;
import dev.holdfast.domain.journal.audit.RowComparison;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that is stored, a page at a time, each page from a snapshot of its own. */
public interface AuditPort {
  /** About how many rows and journal entries there are. */
  long estimatedSize();

  Page<RowComparison> rows(@Nullable String after);

  /** In order of name and version. */
  Page<AuditEntry> entries(@Nullable String after);

  /** The rows of the table of keys. Only for a site that has declared something. */
  Page<KeyEntry> keys(@Nullable String after);

  /** Only for a site that has declared something. */
  LinkSnapshot links();

  /**
   * A row of the table of keys.
   *
   * @param version of the record that it names, or 0 if there is none
   * @param stray whether that record's own row does not bear it out
   */
  record KeyEntry(String name, long version, boolean stray) {}

  /** A record with its links, which are null if they cannot be read. */
  record Linked(Revision revision, @Nullable Links links) {}

  /** An undeleted record that is found under a key. */
  record Holder(IndexKey key, String name, Links links) {}

  /** What ties records together, all as of one instant. It holds no lock. */
  interface LinkSnapshot extends AutoCloseable {
    /** Of the declarations. */
    long generation();

    /** The first question after that. */
    Page<Linked> records(@Nullable String after);

    /** Those for one of whose keys the table of keys has no row. */
    Set<RecordName> lackingKeyRows(List<Linked> records);

    Set<RecordName> undeleted(Set<RecordName> names);

    /** Hands them over one by one, since a key may have any number. */
    void holders(Set<IndexKey> keys, long limitPerKey, Consumer<Holder> each);

    @Override
    void close();
  }
}
