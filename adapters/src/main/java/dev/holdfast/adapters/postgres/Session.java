package dev.holdfast.adapters.postgres;

import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.ibatis.exceptions.PersistenceException;
import org.apache.ibatis.session.ResultHandler;
import org.apache.ibatis.session.SqlSession;

/** One connection, borrowed from the pool. */
final class Session implements AutoCloseable {
  private final SqlSession session;

  /** A call of a mapper method that hands its rows over one by one. */
  interface Query<M> {
    void run(M mapper, ResultHandler<Row> rows);
  }

  Session(SqlSession session) {
    this.session = session;
  }

  <M, T> List<T> query(Class<M> mapper, Query<M> query, Function<Row, T> reader) {
    List<T> values = new ArrayList<>();
    run(mapper, m -> query.run(m, row -> values.add(reader.apply(row.getResultObject()))));
    return values;
  }

  <M, K, V> Map<K, V> index(
      Class<M> mapper, Query<M> query, Function<Row, K> key, Function<Row, V> value) {
    Map<K, V> values = new HashMap<>();
    ResultHandler<Row> rows =
        row -> values.put(key.apply(row.getResultObject()), value.apply(row.getResultObject()));
    run(mapper, m -> query.run(m, rows));
    return values;
  }

  <M> void run(Class<M> mapper, Consumer<M> statement) {
    try {
      statement.accept(session.getMapper(mapper));
    } catch (PersistenceException e) {
      throw e.getCause() instanceof SQLException failure && Database.isOutage(failure)
          ? new OutageException(Outage.DATABASE_UNAVAILABLE, failure)
          : e;
    }
  }

  /**
   * Ends a transaction that the SQL began. Only a lost connection can fail to, and that ends it
   * too.
   */
  void rollBack() {
    try {
      session.update("shared.rollback");
    } catch (PersistenceException lost) {
      // The pool has dropped the connection, and the caller has the failure that matters.
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
