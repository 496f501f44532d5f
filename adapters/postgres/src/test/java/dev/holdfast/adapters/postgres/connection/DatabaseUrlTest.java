package dev.holdfast.adapters.postgres.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://db/bank                               | postgres://db:5432/bank
          postgresql://ann@db:6432                         | postgres://ann@db:6432/
          postgres://ann:a+b%2F%C3%A9@db/my%20bank         | postgres://ann:a%2Bb%2F%C3%A9@db:5432/my%20bank
          postgres://ann:p@ss:w@db/bank                    | postgres://ann:p%40ss%3Aw@db:5432/bank
          postgres://a,b:1,[::1]:2/bank?sslmode=require    | postgres://a:5432,b:1,[::1]:2/bank?sslmode=require
          postgres://db/bank?target_session_attrs=any      | postgres://db:5432/bank
          postgres://db?connect_timeout=5                  | postgres://db:5432/?connectTimeout=5
          jdbc:postgresql://db/bank?user=ann&password=a+b  | postgres://ann:a%20b@db:5432/bank
          jdbc:postgresql://db/bank?user=ann@site&ssl      | postgres://ann%40site@db:5432/bank?ssl=true
          jdbc:postgresql:bank                             | postgres://localhost:5432/bank
          """)
  void readsPsqlsFormAndJdbcs(String given, String meant) {
    assertThat(DatabaseUrl.parse(given).reveal()).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysql://ann:secret@db/bank              | must look like
          postgres://ann:secret/1@db/bank         | percent-encoded
          postgres://ann:secret?1@db/bank         | does not know
          postgres://ann:secret%@db/bank          | %25
          postgres://ann:secret@db:99999/bank     | HOST:PORT
          postgres://ann:secret@db/bank?sslmod=on | sslmod
          """)
  void aBadUrlIsExplainedWithoutItsPassword(String given, String explanation) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DatabaseUrl.parse(given))
        .withMessageContaining(explanation)
        .withMessageNotContaining("secret");
  }

  @Test
  void printingShowsNoSecret() {
    assertThat(DatabaseUrl.parse("postgres://ann:secret@db/bank?sslpassword=secret"))
        .hasToString("postgres://db:5432/bank");
  }
}
