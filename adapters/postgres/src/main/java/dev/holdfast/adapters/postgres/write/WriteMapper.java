package dev.holdfast.adapters.postgres.write;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.adapters.postgres.sql.SqlArray;
import java.util.Map;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;

/** The statements of a group's transaction. Only {@link PostgresTransaction} may run them. */
interface WriteMapper {
  void beginAndLock(
      @Param("largest") int largest,
      @Param("keys") SqlArray keys,
      @Param("requestIds") SqlArray requestIds,
      ResultHandler<ResultRow> rows);

  void lock(
      @Param("largest") int largest,
      @Param("keys") SqlArray keys,
      @Param("requestIds") SqlArray requestIds,
      ResultHandler<ResultRow> rows);

  void beginAndAwait(@Param("keys") SqlArray keys, @Param("millis") String millis);

  void receipts(Map<String, Object> columns, ResultHandler<ResultRow> rows);

  void write(Map<String, Object> columns, ResultHandler<ResultRow> rows);

  void createAndCommit(Map<String, Object> columns, ResultHandler<ResultRow> rows);

  void commit(Map<String, Object> columns, ResultHandler<ResultRow> rows);
}
