package dev.holdfast.adapters.postgres.lineage;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import java.util.Map;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;
import org.jspecify.annotations.Nullable;

/** Where the data is, and where it was last noted to be. */
interface LineageMapper {
  void observe(Map<String, Object> seenGroups, ResultHandler<ResultRow> rows);

  void note(
      @Param("after") int after,
      @Param("cause") String cause,
      @Param("skipPast") @Nullable Long skipPast,
      ResultHandler<ResultRow> rows);
}
