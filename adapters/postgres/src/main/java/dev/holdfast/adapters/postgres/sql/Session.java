package dev.holdfast.adapters.postgres.sql;

import dev.holdfast.adapters.postgres.connection.ConnectionPool;
import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.ibatis.exceptions.PersistenceException;
import org.apache.ibatis.session.ResultHandler;
import org.apache.ibatis.session.SqlSession;

/** One connection, borrowed from the pool. */
public final class Session implements AutoCloseable {
  private static final String DISK_FULL = "53100";

  private final SqlSession session;

  /** A call of a mapper method that hands its rows over one by one. */
  public interface Query<M> {
    void run(M mapper, ResultHandler<ResultRow> rows);
  }

  Session(SqlSession session) {
    this.session = session;
  }

  public <M, T> List<T> query(Class<M> mapper, Query<M> query, Function<ResultRow, T> reader) {
    List<T> values = new ArrayList<>();
    run(mapper, m -> query.run(m, row -> values.add(reader.apply(row.getResultObject()))));
    return values;
  }

  public <M> void run(Class<M> mapper, Consumer<M> statement) {
    try {
      statement.accept(session.getMapper(mapper));
    } catch (PersistenceException e) {
      if (e.getCause() instanceof SQLException failure && ConnectionPool.isOutage(failure)) {
        boolean full = DISK_FULL.equals(failure.getSQLState());
        throw new OutageException(
            full ? Outage.DATABASE_FULL : Outage.DATABASE_UNAVAILABLE, failure);
      }
      throw e.getCause() instanceof DamagedRecordException damaged ? damaged : e;
    }
  }

  /**
   * Ends a transaction that the SQL began, and says whether the server heard. If not, the
   * connection is lost, and that ends the transaction too.
   */
  public boolean rollBack() {
    try {
      session.update("shared.rollback");
      return true;
    } catch (PersistenceException lost) {
      return false;
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
