package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.sql.Pages;
import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.adapters.postgres.sql.Session;
import dev.holdfast.adapters.postgres.sql.SqlArray;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.FeedPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.WatchFilter;
import dev.holdfast.domain.journal.CommitId;
import dev.holdfast.domain.journal.JournalEntry;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The feed port. */
public final class PostgresFeed implements FeedPort {
  /** With small records, about as many as fit in one message. */
  private static final int MAX_EVENTS = 500;

  private final Database database;
  private final RowReader reader;

  private final CommitObserver observer;

  public PostgresFeed(Database database, RowReader reader, CommitObserver observer) {
    this.observer = observer;
    this.database = database.with(FeedMapper.class);
    this.reader = reader;
  }

  @Override
  public Cursor advance() {
    try (Session session = database.open()) {
      try {
        return session.query(FeedMapper.class, FeedMapper::advance, PostgresFeed::end).stream()
            .findAny()
            .orElse(Cursor.START);
      } catch (RuntimeException e) {
        session.rollBack();
        throw e;
      }
    }
  }

  @Override
  public Optional<Cursor> endOf(long position) {
    return database
        .query(FeedMapper.class, (mapper, rows) -> mapper.endOf(position, rows), PostgresFeed::end)
        .stream()
        .findAny();
  }

  @Override
  public Stretch read(Cursor after, long upTo, WatchFilter filter) {
    SqlArray names = SqlArray.of(filter.names().stream());
    SqlArray prefixes = SqlArray.of(filter.prefixes().stream());
    Page<Event> page =
        Pages.read(
            database,
            FeedMapper.class,
            (mapper, rows) ->
                mapper.read(after.position(), after.seq(), upTo, names, prefixes, MAX_EVENTS, rows),
            row ->
                new Event(
                    new Cursor(
                        row.number("position"), row.number("stamp"), (int) row.number("seq")),
                    new CommitId(row.number("group_id"), (int) row.number("unit")),
                    entry(row)),
            row -> "");
    return new Stretch(page.items(), page.next() != null);
  }

  /** Of a damaged row, watchers get the decision alone, if that much can be read. */
  private @Nullable JournalEntry entry(ResultRow row) {
    return read(row, reader::entry)
        .or(() -> read(row, same -> new JournalEntry(reader.decision(row), null, null)))
        .orElse(null);
  }

  private Optional<JournalEntry> read(ResultRow row, Function<ResultRow, JournalEntry> value) {
    try {
      return Optional.of(row.as(value));
    } catch (DamagedRecordException damage) {
      observer.failed("feed", damage);
      return Optional.empty();
    }
  }

  private static Cursor end(ResultRow row) {
    return Cursor.endOf(row.number("position"), row.number("stamp"));
  }
}
