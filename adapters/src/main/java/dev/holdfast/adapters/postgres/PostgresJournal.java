package dev.holdfast.adapters.postgres;

import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.commit.Decision;
import dev.holdfast.domain.commit.Divergence;
import dev.holdfast.domain.commit.JournalEntry;
import dev.holdfast.domain.commit.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The journal port. */
public final class PostgresJournal implements JournalPort {
  /** About half a second of searching. */
  private static final int REACH = 1_000_000;

  private final Database database;
  private final int reach;

  public PostgresJournal(Database database) {
    this(database, REACH);
  }

  PostgresJournal(Database database, int reach) {
    this.database = database;
    this.reach = reach;
  }

  static <T> Map<Revision.Key, T> find(
      Session session, Set<Revision.Key> keys, Function<Row, T> reader) {
    Map<String, Object> columns = columns(keys, key -> key).parameters();
    return session.index(
        JournalMapper.class, (mapper, rows) -> mapper.revisions(columns, rows), Rows::key, reader);
  }

  @Override
  public Map<Revision.Key, JournalEntry> revisions(Set<Revision.Key> keys) {
    try (Session session = database.open()) {
      return find(session, keys, Rows::entry);
    }
  }

  @Override
  public Page<JournalEntry> revisions(RecordName name, Page.Request page) {
    long before = page.after() == null ? Long.MAX_VALUE : Long.parseLong(page.after());
    return Pages.read(
        database,
        JournalMapper.class,
        (mapper, rows) -> mapper.listRevisions(name.value(), before, page.size(), rows),
        Rows::entry,
        row -> row.text("version"));
  }

  @Override
  public Map<FieldAt, Divergence.Author> authors(Set<FieldAt> fields) {
    Map<String, Object> columns =
        columns(fields, FieldAt::revision).text("paths", FieldAt::path).parameters();
    try (Session session = database.open()) {
      return session.index(
          JournalMapper.class,
          (mapper, rows) -> mapper.authors(columns, rows),
          row -> new FieldAt(Rows.key(row), row.text("path")),
          row ->
              new Divergence.Author(new Operator(row.text("operator")), row.time("decide_time")));
    }
  }

  @Override
  public Page<Decision> decisions(DecisionQuery query, Page.Request page) {
    Map<String, Object> filters = filters(query, page);
    boolean oneRecord = query.name() != null;
    Page<Optional<Decision>> found =
        Pages.read(
            database,
            JournalMapper.class,
            oneRecord
                ? (mapper, rows) -> mapper.decisionsByVersion(filters, rows)
                : (mapper, rows) -> mapper.decisionsByTime(filters, rows),
            row -> Optional.of(row).filter(r -> r.flag("matches")).map(Rows::decision),
            row ->
                JournalPlace.of(
                    row, oneRecord ? row.text("version") : row.time("decide_time").toString()));
    return new Page<>(found.items().stream().flatMap(Optional::stream).toList(), found.next());
  }

  private Map<String, Object> filters(DecisionQuery query, Page.Request page) {
    Map<String, Object> filters = new HashMap<>();
    put(filters, "name", query.name(), RecordName::value);
    put(filters, "prefix", query.prefix(), prefix -> prefix);
    put(filters, "requestId", query.requestId(), id -> id);
    put(filters, "operator", query.operator(), Operator::name);
    put(filters, "verdict", query.verdict(), Verdict::name);
    put(filters, "path", query.changedPath(), path -> path);
    put(filters, "start", query.start(), time -> time.atOffset(ZoneOffset.UTC));
    put(filters, "end", query.end(), time -> time.atOffset(ZoneOffset.UTC));
    if (page.after() != null) {
      JournalPlace place = JournalPlace.parse(page.after());
      filters.putAll(Map.of("after", place.key(), "group", place.group(), "seq", place.seq()));
    }
    boolean searches =
        query.operator() != null || query.verdict() != null || query.changedPath() != null;
    filters.put("size", page.size());
    filters.put("reach", searches ? reach : page.size() + 1);
    return filters;
  }

  private static <T> void put(
      Map<String, Object> filters, String key, @Nullable T value, Function<T, Object> parameter) {
    if (value != null) {
      filters.put(key, parameter.apply(value));
    }
  }

  private static <T> Columns<T> columns(Set<T> asked, Function<T, Revision.Key> key) {
    return Columns.of(asked)
        .text("names", each -> key.apply(each).name().value())
        .number("versions", each -> key.apply(each).version().number());
  }
}
