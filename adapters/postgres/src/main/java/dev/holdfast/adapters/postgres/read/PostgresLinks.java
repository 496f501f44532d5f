package dev.holdfast.adapters.postgres.read;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.adapters.postgres.format.LinksJson;
import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.sql.Session;
import dev.holdfast.adapters.postgres.sql.Sql;
import dev.holdfast.application.port.AuditPort;
import dev.holdfast.application.port.AuditPort.Holder;
import dev.holdfast.application.port.AuditPort.Linked;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One read-only transaction, in which Verify checks the links of a page of records. */
final class PostgresLinks implements AuditPort.LinkSnapshot {
  private static final int PAGE_SIZE = 500;

  private final Session session;
  private final RowReader reader;

  PostgresLinks(Session session, RowReader reader) {
    this.session = session;
    this.reader = reader;
    try {
      session.run(new Sql("records.beginSnapshot"), none -> {});
    } catch (RuntimeException failure) {
      session.close();
      throw failure;
    }
  }

  @Override
  public long generation() {
    return session
        .query(new Sql("declarations.latestNumber"), row -> row.number("generation"))
        .get(0);
  }

  @Override
  public Page<Linked> records(@Nullable String after) {
    return session.page(
        new Sql("audit.linked").with("after", requireNonNullElse(after, "")),
        PAGE_SIZE,
        row ->
            new Linked(
                reader.revision(row), LinksJson.tryRead(row.optionalText("links")).orElse(null)),
        row -> row.text("name"));
  }

  @Override
  public Set<RecordName> lackingKeyRows(List<Linked> records) {
    List<Map.Entry<IndexKey, Revision>> due =
        records.stream()
            .flatMap(
                record ->
                    requireNonNullElse(record.links(), Links.NONE).keys().stream()
                        .map(key -> Map.entry(key, record.revision())))
            .toList();
    return names(
        new Sql("audit.lackingKeyRows")
            .texts("keys", due, row -> row.getKey().digest().toString())
            .flags("deleted", due, row -> row.getValue().deleted())
            .texts("names", due, row -> row.getValue().name().value()));
  }

  @Override
  public Set<RecordName> undeleted(Set<RecordName> names) {
    return names(new Sql("audit.undeleted").texts("names", names, RecordName::value));
  }

  @Override
  public void holders(Set<IndexKey> keys, long limitPerKey, Consumer<Holder> each) {
    session.walk(
        new Sql("audit.holders")
            .texts("keys", keys, key -> key.digest().toString())
            .with("limit", limitPerKey),
        PAGE_SIZE,
        row ->
            each.accept(
                new Holder(
                    new IndexKey(UUID.fromString(row.text("asked"))),
                    row.text("name"),
                    LinksJson.tryRead(row.optionalText("links")).orElse(Links.NONE))));
  }

  private Set<RecordName> names(Sql sql) {
    return Set.copyOf(session.query(sql, row -> new RecordName(row.text("name"))));
  }

  @Override
  public void close() {
    session.rollBack();
    session.close();
  }
}
