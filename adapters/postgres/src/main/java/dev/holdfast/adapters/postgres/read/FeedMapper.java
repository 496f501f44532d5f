package dev.holdfast.adapters.postgres.read;

import dev.holdfast.adapters.postgres.sql.ResultRow;
import dev.holdfast.adapters.postgres.sql.SqlArray;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.session.ResultHandler;

/** The sequencer, and reads of the journal in the order that it gave. */
interface FeedMapper {
  void advance(ResultHandler<ResultRow> rows);

  void endOf(@Param("position") long position, ResultHandler<ResultRow> rows);

  void read(
      @Param("position") long position,
      @Param("entry") int entry,
      @Param("upTo") long upTo,
      @Param("names") SqlArray names,
      @Param("prefixes") SqlArray prefixes,
      @Param("size") int size,
      ResultHandler<ResultRow> rows);
}
