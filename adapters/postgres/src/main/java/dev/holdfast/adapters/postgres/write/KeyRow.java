package dev.holdfast.adapters.postgres.write;

import dev.holdfast.adapters.postgres.sql.Sql;
import dev.holdfast.application.port.WritePort.RowChange;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.StoredRecord;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of the table of keys. */
record KeyRow(IndexKey key, boolean deleted, RecordName name) {

  /** The statement that brings the table up to these changes, unless they leave it as it is. */
  static Optional<Sql> statementFor(Collection<RowChange> changes) {
    Map<KeyRow, Boolean> added = new LinkedHashMap<>();
    for (RowChange change : changes) {
      of(change.before()).forEach(row -> added.put(row, false));
      of(change.after())
          .forEach(row -> added.compute(row, (same, removed) -> removed == null ? true : null));
    }
    Set<KeyRow> rows = added.keySet();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Sql("write.keys")
                .texts("keys", rows, row -> row.key().digest().toString())
                .flags("deleted", rows, KeyRow::deleted)
                .texts("names", rows, row -> row.name().value())
                .flags("added", added.values(), Boolean::booleanValue));
  }

  private static List<KeyRow> of(@Nullable StoredRecord record) {
    return record == null || record.links().keys().isEmpty()
        ? List.of()
        : record.links().keys().stream()
            .map(key -> new KeyRow(key, record.revision().deleted(), record.name()))
            .toList();
  }
}
