package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import java.util.Map;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;
import org.jspecify.annotations.Nullable;

/** Reads of the records table. */
public interface RecordMapper {
  void beginSnapshot();

  void records(Map<String, Object> columns, ResultHandler<ResultRow> rows);

  void list(
      @Param("collection") String collection,
      @Param("lookup") @Nullable String lookup,
      @Param("label") @Nullable String label,
      @Param("showDeleted") boolean showDeleted,
      @Param("after") String after,
      @Param("size") int size,
      ResultHandler<ResultRow> rows);

  void reserved(
      @Param("holder") @Nullable String holder,
      @Param("after") String after,
      @Param("size") int size,
      ResultHandler<ResultRow> rows);

  void lapsed(@Param("after") String after, @Param("size") int size, ResultHandler<ResultRow> rows);
}
