package dev.holdfast.adapters.postgres.sql;

import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.ibatis.session.ResultContext;
import org.apache.ibatis.session.ResultHandler;
import org.jspecify.annotations.Nullable;

/** Collects the rows of the "page" fragment. */
public final class Pages<T> implements ResultHandler<ResultRow> {
  private final Function<ResultRow, T> item;
  private final Function<ResultRow, String> place;
  private final List<T> items = new ArrayList<>();
  private final List<DamagedRecordException> damaged = new ArrayList<>();
  private @Nullable String next;

  private Pages(Function<ResultRow, T> item, Function<ResultRow, String> place) {
    this.item = item;
    this.place = place;
  }

  /** Reads a page, which goes on after the place of its last row. */
  public static <M, T> Page<T> read(
      Database database,
      Class<M> mapper,
      Session.Query<M> query,
      Function<ResultRow, T> item,
      Function<ResultRow, String> place) {
    Pages<T> page = new Pages<>(item, place);
    try (Session session = database.open()) {
      session.run(mapper, m -> query.run(m, page));
    }
    return new Page<>(page.items, page.damaged, page.next);
  }

  @Override
  public void handleResult(ResultContext<? extends ResultRow> context) {
    ResultRow row = context.getResultObject();
    try {
      items.add(row.as(item));
    } catch (DamagedRecordException e) {
      damaged.add(e);
    }
    next = row.flag("more") ? place.apply(row) : null;
  }
}
