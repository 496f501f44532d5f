package dev.holdfast.adapters.postgres.sql;

import dev.holdfast.adapters.postgres.connection.Standby;
import dev.holdfast.application.port.OutageException;
import dev.holdfast.application.port.OutageException.Outage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.ibatis.builder.xml.XMLMapperBuilder;
import org.apache.ibatis.exceptions.PersistenceException;
import org.apache.ibatis.logging.nologging.NoLoggingImpl;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.apache.ibatis.type.JdbcType;

/**
 * The mappers over a pool. Connections stay in autocommit mode, and BEGIN and COMMIT stand in the
 * SQL: they then share a round trip, and no library can skip one or swallow its failure.
 */
public final class Database {
  private static final String SHARED = "Shared.xml";

  private final SqlSessionFactory sessions;
  private final Standby standby;

  public Database(DataSource pool) {
    Configuration mybatis =
        new Configuration(new Environment("holdfast", new JdbcTransactionFactory(), pool));
    // Its log would hold the parameters, and its cache would repeat an answer.
    mybatis.setLogImpl(NoLoggingImpl.class);
    mybatis.setCacheEnabled(false);
    mybatis.setLocalCacheScope(LocalCacheScope.STATEMENT);
    mybatis.setShrinkWhitespacesInSql(true);
    mybatis.getTypeAliasRegistry().registerAlias(ResultRow.class);
    mybatis.getTypeHandlerRegistry().register(ResultRow.class, new WholeValues<>(ResultRow::new));
    mybatis
        .getTypeHandlerRegistry()
        .register(SqlArray.class, JdbcType.ARRAY, new WholeValues<>(SqlArray::new));
    try (InputStream xml = Database.class.getResourceAsStream(SHARED)) {
      new XMLMapperBuilder(xml, mybatis, SHARED, mybatis.getSqlFragments()).parse();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }

    sessions = new SqlSessionFactoryBuilder().build(mybatis);
    standby = Standby.behind(pool);
  }

  /** Takes a connection from the pool. */
  public Session open() {
    SqlSession session = sessions.openSession(true);
    try {
      session.getConnection();
      return new Session(session);
    } catch (PersistenceException e) {
      session.close();
      throw new OutageException(Outage.DATABASE_UNAVAILABLE, e.getCause());
    }
  }

  /** Takes a connection to save on, unless its commit would wait for a standby that is away. */
  public Session openToWrite() {
    if (standby.isAway()) {
      throw new OutageException(Outage.DATABASE_UNAVAILABLE);
    }
    return open();
  }

  /** Runs one mapper method on a connection of its own. */
  public <M, T> List<T> query(
      Class<M> mapper, Session.Query<M> query, Function<ResultRow, T> reader) {
    try (Session session = open()) {
      return session.query(mapper, query, reader);
    }
  }

  /** Makes a mapper usable, if it is not yet. */
  public synchronized Database with(Class<?> mapper) {
    if (!sessions.getConfiguration().hasMapper(mapper)) {
      sessions.getConfiguration().addMapper(mapper);
    }
    return this;
  }
}
