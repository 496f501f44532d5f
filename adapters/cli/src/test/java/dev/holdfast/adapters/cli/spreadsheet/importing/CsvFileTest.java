package dev.holdfast.adapters.cli.spreadsheet.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.Message;
import dev.holdfast.adapters.cli.spreadsheet.cell.AmountReader;
import dev.holdfast.adapters.cli.spreadsheet.file.CsvFile;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.ParsedRow;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetException;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import dev.holdfast.client.Amounts;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Write;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {

  private static final String CLEAN =
      """
      id,version,display_name,credit_limit,currency,attributes.city
      7,2,"Öz, Ada",1234.50,EUR,Köln
      """;

  @TempDir Path folder;
  private Layout layout = new Layout("customers", Customer.getDefaultInstance());

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        \uFEFFid,version,display_name,credit_limit,currency,attributes.city\r
        7,2,"Öz, Ada",1234.5,EUR,Köln\r
        """,
        """
        sep=;
        id;version;display_name;credit_limit;currency;attributes.city
        7;2;Öz, Ada;1.234,50;eur;Köln\
        """,
        """
        attributes.city\tcurrency\tcredit_limit\tdisplay_name\tversion\tid\r\
        Köln\tEUR\t1 234,50\tÖz, Ada\t2.0\t7\r\
        """,
        """
        ID, Version, Display Name, creditLimit, CURRENCY, ATTRIBUTES.CITY
        7, 2, "Öz, Ada", 1234.50, EUR, Köln
        """,
        """
        "Q1" customers,,,,,
        Version,3

        id,version,display_name,credit_limit,currency,attributes.city
        ,,,,,
        \s
        7,2,"Öz, Ada",1234.50,EUR,Köln

        """,
        """
        id,version,,display_name,credit_limit,currency,attributes.city
        7,2,,"Öz, Ada",1234.50,EUR,Köln,
        """,
      })
  void aFileAsPeopleSaveItGivesTheSameWriteAndRequestId(String saved) throws IOException {
    assertThat(writes(saved)).hasSize(1).isEqualTo(writes(CLEAN));
  }

  @Test
  void aRowBecomesAnUpdateOfTheColumnsPresent() throws IOException {
    var update = writes(CLEAN).get(0).getUpdateRecord();
    assertThat(update.getRecord().getCustomer())
        .isEqualTo(
            Customer.newBuilder()
                .setName("customers/7")
                .setVersion(2)
                .setDisplayName("Öz, Ada")
                .setCreditLimit(Amounts.of("1234.50", "EUR"))
                .putAttributes("city", "Köln")
                .build());
    assertThat(update.getUpdateMask().getPathsList())
        .containsExactly("attributes.city", "credit_limit", "display_name");
  }

  @Test
  void rowsThatAskForDifferentThingsHaveDifferentRequestIds() throws IOException {
    List<String> ids = new ArrayList<>();
    for (String file :
        List.of(
            "id,version,display_name\n7,1,Ada",
            "id,version,display_name\n7,2,Ada",
            "id,version,display_name\n7,1,Ada ",
            "id,version,display_name,email\n7,1,Ada,",
            "id,version,display_name,attributes.a\n7,1,Ada,",
            "id,version,display_name,attributes.a\n7,1,Ada,'",
            "id,version,display_name,attributes.A\n7,1,Ada,'")) {
      ids.add(writes(file).get(0).getUpdateRecord().getRequestId());
    }
    assertThat(ids).doesNotHaveDuplicates();
  }

  /** A row that an earlier release imported must still count as imported. */
  @Test
  void requestIdsNeverChange() throws IOException {
    assertThat(writes(CLEAN).get(0).getUpdateRecord().getRequestId())
        .isEqualTo("import:7:USb8ksJ8i7NL1s57BGZJ");
    layout = new Layout("orders", Order.getDefaultInstance());
    assertThat(
            writes("id,customer_id,total,currency\no1,007,5,USD")
                .get(0)
                .getCreateRecord()
                .getRequestId())
        .isEqualTo("import:o1:HPb9rhRy7TiORmziSlSe");
  }

  @Test
  void aRowIsKnownByTheLineOnWhichItStarts() throws IOException {
    try (CsvFile file =
        open("Title\nid,display_name\n1,\"a\r\nb\"\n\n2,c".getBytes(UTF_8), UTF_8)) {
      List<SheetLine> lines = new ArrayList<>();
      file.forEachRow(lines::add);
      assertThat(lines)
          .extracting(SheetLine::number, line -> line.cell(1).text())
          .containsExactly(tuple(3L, "a\r\nb"), tuple(6L, "c"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,name,fax                        | "name" is unknown; the column "fax" is unknown
          id,email,E-Mail                    | email appears twice
          display_name,email                 | id is missing
          id,credit_limit                    | credit_limit and currency must come together
          a,b~1,2                            | no header
          customer,company,state~c1,Acme,WA~c2,Birch,ID | line 1: the column "customer" is unknown
          state~WA~ID                        | line 1: the column "state" is unknown
          Version,3~id,name,fax~1,a,b        | line 2: the column "name" is unknown
          ~                                  | empty
          1,Ann,a@b.de~id,display_name,email | line 1 looks like a row
          id,email~1,a~2,"b~3,c              | line 3: a quoted cell does not end
          id,email~1,"a"b"~2,c               | line 2: a quoted cell does not end
          """)
  void aFileThatCannotBeTrustedIsRefusedWhole(String lines, String cause) {
    assertThatThrownBy(() -> writes(lines.replace('~', '\n')))
        .isInstanceOf(SheetException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void anOpenQuoteDoesNotDrawTheRestOfTheFileIntoMemory() {
    assertThatThrownBy(() -> writes("id,email\n1,\"a\n" + "2,b\n".repeat(600_000)))
        .hasMessageContaining("line 2: the row runs on");
  }

  @Test
  void bytesInAnotherEncodingAreRefusedWithTheirLineAndTheOption() {
    byte[] late = ("id,display_name\n" + "1,Ann\n".repeat(200_000) + "2,Öz").getBytes(ISO_8859_1);
    assertThatThrownBy(() -> writes(late, UTF_8))
        .hasMessageContainingAll("line 200002 is not UTF-8", "--encoding");
    assertThatThrownBy(() -> writes(CLEAN.getBytes(UTF_16), UTF_8))
        .hasMessageContaining("--encoding");
    assertThatThrownBy(() -> writes("id,email\n".getBytes(UTF_16LE), UTF_8))
        .hasMessageContaining("--encoding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE"})
  void aStatedEncodingIsRead(Charset encoding) throws IOException {
    assertThat(writes(CLEAN.getBytes(encoding), encoding)).isEqualTo(writes(CLEAN));
  }

  private List<Write> writes(String text) throws IOException {
    return writes(text.getBytes(UTF_8), UTF_8);
  }

  private List<Write> writes(byte[] bytes, Charset encoding) throws IOException {
    List<Write> writes = new ArrayList<>();
    try (CsvFile file = open(bytes, encoding)) {
      var amounts = new AmountReader(null, file.isCommaSeparated());
      var rowWrites = new RowWrites(file.header(), false);
      List<SheetLine> lines = new ArrayList<>();
      file.forEachRow(lines::add);
      for (SheetLine line : lines) {
        assertThat(file.misfit(line, line.cells().size())).isNull();
        ParsedRow row = new ParsedRow(file.header(), line, amounts);
        Message read = row.read();
        assertThat(row.faults()).isEmpty();
        writes.add(rowWrites.of(row, read));
      }
    }
    return writes;
  }

  private CsvFile open(byte[] bytes, Charset encoding) throws IOException {
    return CsvFile.open(Files.write(folder.resolve("rows.csv"), bytes), layout, encoding);
  }
}
