package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;
import org.jspecify.annotations.Nullable;

/** Reads of everything, for Verify. */
interface AuditMapper {
  void estimatedSize(ResultHandler<ResultRow> rows);

  void rows(
      @Param("after") @Nullable String after,
      @Param("size") int size,
      ResultHandler<ResultRow> rows);

  void entries(
      @Param("name") @Nullable String name,
      @Param("version") long version,
      @Param("group") long group,
      @Param("seq") int seq,
      @Param("size") int size,
      ResultHandler<ResultRow> rows);
}
