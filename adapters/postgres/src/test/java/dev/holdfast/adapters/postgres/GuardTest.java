package dev.holdfast.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** The database's own refusal of writes that go round the commit layer. */
class GuardTest {
  @AutoClose private static final TestStore store = new TestStore();

  @BeforeAll
  static void fillTheTables() {
    store.save(TestStore.create("ada"));
    store.ports.feed().advance();
    store.save(TestStore.change("alice", "ada", 1));
  }

  /** For every table and view that there is, so that a new one cannot go unguarded. */
  static List<String> writes() {
    return store.postgres.sql(
        """
        SELECT format(statement, table_name, column_name)
        FROM information_schema.tables JOIN information_schema.columns USING (table_schema, table_name),
          unnest(ARRAY['INSERT INTO %I (%I) VALUES (NULL)', 'UPDATE %I SET %I = NULL', 'DELETE FROM %I',
                       'UPDATE %I SET %I = NULL WHERE false', 'TRUNCATE %I']) statement
        WHERE table_schema = current_schema() AND ordinal_position = 1
          AND table_name NOT LIKE '%changelog%'
          AND (table_type != 'VIEW' OR statement NOT LIKE 'TRUNCATE%')
        ORDER BY 1
        """);
  }

  @ParameterizedTest
  @MethodSource("writes")
  @ValueSource(
      strings = {
        "UPDATE customers SET credit_limit = 1000000",
        "MERGE INTO records USING (SELECT 1) one ON true WHEN MATCHED THEN UPDATE SET version = 9"
      })
  void aHandTypedWriteIsRefusedWithAHintAtTheRightWay(String sql) {
    ServerErrorMessage error = errorOf(sql);

    assertThat(error.getMessage()).contains("goes round Holdfast's commit layer");
    assertThat(error.getHint()).contains("gRPC API", "holdfast import");
  }

  @ParameterizedTest
  @ValueSource(strings = {"customers", "orders", "order_notes"})
  void postgresItselfRefusesToTruncateAView(String view) {
    assertThat(errorOf("TRUNCATE " + view).getSQLState()).isEqualTo("42809");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM records",
        "TRUNCATE records",
        "UPDATE journal SET comment = ''",
        "DELETE FROM journal",
        "UPDATE feed SET stamp = 0",
        "DELETE FROM feed",
        "UPDATE customers SET version = 9"
      })
  void evenTheCommitLayerRemovesNoRecordAndRewritesNoHistory(String sql) {
    assertThat(errorOf("SELECT holdfast_write(); " + sql).getMessage()).contains("goes round");
  }

  private static ServerErrorMessage errorOf(String sql) {
    Throwable thrown = catchThrowable(() -> store.postgres.sql(sql));
    assertThat(thrown).hasCauseInstanceOf(PSQLException.class);
    return ((PSQLException) thrown.getCause()).getServerErrorMessage();
  }
}
