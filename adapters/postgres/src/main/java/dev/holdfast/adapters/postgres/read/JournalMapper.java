package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import java.util.Map;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;

/** Reads of revisions and decisions. */
public interface JournalMapper {
  void now(ResultHandler<ResultRow> rows);

  void revisions(Map<String, Object> columns, ResultHandler<ResultRow> rows);

  void listRevisions(
      @Param("name") String name,
      @Param("before") long before,
      @Param("size") int size,
      ResultHandler<ResultRow> rows);

  void authors(Map<String, Object> columns, ResultHandler<ResultRow> rows);

  void decisionsByVersion(Map<String, Object> filters, ResultHandler<ResultRow> rows);

  void decisionsByTime(Map<String, Object> filters, ResultHandler<ResultRow> rows);
}
