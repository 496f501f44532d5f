package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.sql.Row;
import java.util.Map;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;

/** Reads of revisions and decisions. */
public interface JournalMapper {
  void now(ResultHandler<Row> rows);

  void revisions(Map<String, Object> columns, ResultHandler<Row> rows);

  void listRevisions(
      @Param("name") String name,
      @Param("before") long before,
      @Param("size") int size,
      ResultHandler<Row> rows);

  void authors(Map<String, Object> columns, ResultHandler<Row> rows);

  void decisionsByVersion(Map<String, Object> filters, ResultHandler<Row> rows);

  void decisionsByTime(Map<String, Object> filters, ResultHandler<Row> rows);
}
