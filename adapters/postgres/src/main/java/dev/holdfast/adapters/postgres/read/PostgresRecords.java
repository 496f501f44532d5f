package dev.holdfast.adapters.postgres.read;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.sql.Columns;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.sql.Pages;
import dev.holdfast.adapters.postgres.sql.PiecewiseRead;
import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.adapters.postgres.sql.Session;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.RecordView;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The read port. */
public final class PostgresRecords implements ReadPort {
  private final Database database;
  private final RowReader reader;

  public PostgresRecords(Database database, RowReader reader) {
    this.database = database.with(RecordMapper.class);
    this.reader = reader;
  }

  public static <T> PiecewiseRead<RecordName, T> read(
      Session session, RowReader reader, Function<ResultRow, T> value) {
    return new PiecewiseRead<>(
        (names, largest, rows) ->
            session.run(
                RecordMapper.class,
                mapper ->
                    mapper.records(
                        Columns.of(names)
                            .text("names", RecordName::value)
                            .with("largest", largest)
                            .parameters(),
                        rows)),
        reader::name,
        value);
  }

  @Override
  public Map<RecordName, RecordView> records(Set<RecordName> names) {
    try (Session session = database.open()) {
      PiecewiseRead<RecordName, RecordView> once = read(session, reader, reader::view).start(names);
      if (once.isFinished()) {
        return once.finish();
      }
      try {
        session.run(RecordMapper.class, RecordMapper::beginSnapshot);
        return read(session, reader, reader::view).start(names).finish();
      } finally {
        session.rollBack();
      }
    }
  }

  @Override
  public Page<RecordView> list(RecordQuery query, Page.Request page) {
    return page(
        (mapper, rows) ->
            mapper.list(
                query.collection(),
                query.keys().lookup(),
                query.keys().label(),
                query.showDeleted(),
                requireNonNullElse(page.after(), query.collection()),
                page.size(),
                rows));
  }

  @Override
  public Page<RecordView> reserved(@Nullable Operator holder, Page.Request page) {
    String name = holder == null ? null : holder.name();
    String after = requireNonNullElse(page.after(), "");
    return page((mapper, rows) -> mapper.reserved(name, after, page.size(), rows));
  }

  @Override
  public Page<RecordName> lapsed(Page.Request page) {
    String after = requireNonNullElse(page.after(), "");
    return Pages.read(
        database,
        RecordMapper.class,
        (mapper, rows) -> mapper.lapsed(after, page.size(), rows),
        reader::name,
        row -> row.text("name"));
  }

  private Page<RecordView> page(Session.Query<RecordMapper> query) {
    return Pages.read(database, RecordMapper.class, query, reader::view, row -> row.text("name"));
  }
}
