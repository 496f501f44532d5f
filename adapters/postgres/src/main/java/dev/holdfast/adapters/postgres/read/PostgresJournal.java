package dev.holdfast.adapters.postgres.read;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.format.StoredJson;
import dev.holdfast.adapters.postgres.sql.Columns;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.sql.Pages;
import dev.holdfast.adapters.postgres.sql.PiecewiseRead;
import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.adapters.postgres.sql.Session;
import dev.holdfast.application.access.InvalidRequestException;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.decision.Divergence;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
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
  private final RowReader reader;
  private final int reach;

  public PostgresJournal(Database database, RowReader reader) {
    this(database, reader, REACH);
  }

  PostgresJournal(Database database, RowReader reader, int reach) {
    this.database = database.with(JournalMapper.class);
    this.reader = reader;
    this.reach = reach;
  }

  public static <T> PiecewiseRead<Revision.Key, T> read(
      Session session, RowReader reader, Function<ResultRow, T> value) {
    return new PiecewiseRead<>(
        (keys, largest, rows) ->
            session.run(
                JournalMapper.class,
                mapper ->
                    mapper.revisions(
                        Columns.of(keys)
                            .text("names", key -> key.name().value())
                            .number("versions", key -> key.version().number())
                            .with("largest", largest)
                            .parameters(),
                        rows)),
        reader::key,
        value);
  }

  @Override
  public Map<Revision.Key, JournalEntry> revisions(Set<Revision.Key> keys) {
    try (Session session = database.open()) {
      return read(session, reader, reader::entry).start(keys).finish();
    }
  }

  @Override
  public Page<JournalEntry> revisions(RecordName name, Page.Request page) {
    long before = page.after() == null ? Long.MAX_VALUE : place(page.after(), Long::parseLong);
    return revisionsBefore(name, before, page.size());
  }

  @Override
  public Optional<JournalEntry> lastRevision(Revision.Key upTo) {
    long before = LongMath.saturatedAdd(upTo.version().number(), 1);
    Page<JournalEntry> last = revisionsBefore(upTo.name(), before, 1);
    if (!last.damaged().isEmpty()) {
      throw last.damaged().get(0);
    }
    return last.items().stream().findAny();
  }

  @Override
  public Instant now() {
    return database.query(JournalMapper.class, JournalMapper::now, row -> row.time("now")).get(0);
  }

  private Page<JournalEntry> revisionsBefore(RecordName name, long before, int size) {
    return Pages.read(
        database,
        JournalMapper.class,
        (mapper, rows) -> mapper.listRevisions(name.value(), before, size, rows),
        reader::entry,
        row -> row.text("version"));
  }

  @Override
  public Map<Range, Map<String, Divergence.Author>> authors(Map<Range, List<String>> paths) {
    Map<String, Object> columns =
        Columns.of(paths.keySet())
            .text("names", range -> range.name().value())
            .number("afters", range -> range.after().number())
            .number("upTos", range -> range.upTo().number())
            .flag("short", Range::isShort)
            .text("paths", range -> StoredJson.write(requireNonNull(paths.get(range))))
            .parameters();
    Map<Range, Map<String, Divergence.Author>> authors = new HashMap<>();
    try (Session session = database.open()) {
      session.run(
          JournalMapper.class,
          mapper -> mapper.authors(columns, row -> addAuthor(row.getResultObject(), authors)));
    }
    return authors;
  }

  private void addAuthor(ResultRow row, Map<Range, Map<String, Divergence.Author>> authors) {
    authors
        .computeIfAbsent(
            new Range(
                reader.name(row),
                new Version(row.number("after")),
                new Version(row.number("up_to"))),
            range -> new HashMap<>())
        .put(
            row.text("path"),
            new Divergence.Author(new Operator(row.text("operator")), row.time("decide_time")));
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
            row -> Optional.of(row).filter(r -> r.flag("matches")).map(reader::decision),
            row ->
                JournalPlace.of(
                    row, oneRecord ? row.text("version") : row.time("decide_time").toString()));
    return new Page<>(
        found.items().stream().flatMap(Optional::stream).toList(), found.damaged(), found.next());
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
      JournalPlace place = place(page.after(), JournalPlace::parse);
      Object key =
          place(place.key(), query.name() != null ? Long::parseLong : PostgresJournal::time);
      filters.putAll(Map.of("after", key.toString(), "group", place.group(), "seq", place.seq()));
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

  /** Reads what a caller has handed back as a page token. */
  private static <T> T place(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException impossible) {
      throw new InvalidRequestException("page_token", Page.Request.NOT_A_PLACE);
    }
  }

  private static Instant time(String text) {
    checkArgument(text.matches("(?!0000)\\d{4}-.*"));
    return Instant.parse(text);
  }
}
