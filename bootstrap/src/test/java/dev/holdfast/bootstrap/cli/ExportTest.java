package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.bootstrap.admin.Main;
import dev.holdfast.client.Amounts;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          " both ends ",
          "'",
          "''",
          "'t Hooft",
          "'=1",
          "=1+1",
          "+55 12",
          "007",
          "a,b;c\td",
          "\"",
          "\"quoted\"",
          "two\r\nlines\n",
          "\r",
          "\uFEFFmark",
          "\u00A0",
          "\uD83D\uDE00",
          "NULL",
          "\\");
  private static final List<String> KEYS =
      List.of(
          "city",
          "City",
          "CITY",
          " padded ",
          "`",
          "`a`",
          "a.b",
          "*",
          "x,\"y\"",
          "line\nbreak",
          "\u00A0");

  @TempDir Path folder;

  @Test
  void everyValueComesBackExactly() throws IOException {
    try (TestServer server = TestServer.start()) {
      HoldfastClient client = server.client("ann");
      List<String> amounts =
          List.of("1.234 KWD", "1234 JPY", "0 USD", "9223372036854775807.99 EUR");
      for (int i = 0; i < TEXTS.size(); i++) {
        String text = TEXTS.get(i);
        List<String> amount = List.of(amounts.get(i % amounts.size()).split(" ", 2));
        var customer =
            Customer.newBuilder()
                .setDisplayName(text.isBlank() ? "Blank" : text)
                .setCreditLimit(Amounts.of(amount.get(0), amount.get(1)))
                .putAttributes(KEYS.get(i % KEYS.size()), text);
        // More keys between them than any one customer may have.
        for (int key = 0; key < 20; key++) {
          customer.putAttributes("k" + i + "-" + key, text);
        }
        create(client, "00" + i, customer);
      }

      String exported = server.run("export", "customers", "--bom").out();
      Run back = server.run("import", "customers", save(exported));

      assertThat(exported).startsWith("\uFEFFid,version,");
      assertThat(back.out() + back.err()).startsWith("20 rows: 20 unchanged. 0 fields cleared.");

      // As another operator, to whom the rows are new.
      String workbook = folder.resolve("rows.xlsx").toString();
      server.run("export", "customers", "--output", workbook);
      back = server.run("import", "customers", workbook, "--token", server.token("bo"));
      assertThat(back.out() + back.err()).startsWith("20 rows: 20 unchanged. 0 fields cleared.");
    }
  }

  @Test
  void anExportHasTheDocumentedFormAndFailsIfItCannotBeWritten() throws IOException {
    try (TestServer server = TestServer.start()) {
      assertThat(server.run("export", "orders", "--no-bom").out())
          .isEqualTo("id,version,customer_id,total,currency,payment_status\n");
      server.run(
          "import",
          "customers",
          save(
              "id,display_name,credit_limit,currency,attributes.z,attributes.a\n007,=X(),5,usd,+49 1,\n8,Bo,,,,y"));
      server.run("import", "orders", save("id,customer_id,total,currency\n1,007,1234,JPY"));

      assertThat(server.run("export", "customers").out())
          .isEqualTo(
              """
              \uFEFFid,version,display_name,email,credit_limit,currency,attributes.a,attributes.z
              '007,1,'=X(),,5.00,USD,,'+49 1
              8,1,Bo,,,,y,
              """);
      assertThat(server.run("export", "orders").out()).endsWith("\n1,1,'007,1234,JPY,PENDING\n");

      Path file = folder.resolve("orders.csv");
      server.run("export", "orders", "--output", file.toString());
      assertThat(Files.readString(file)).isEqualTo(server.run("export", "orders").out());
      assertThat(server.run("export", "orders", "--output", folder + "/orders.ods").err())
          .contains("Use .xlsx or .csv");

      PrintWriter closed = new PrintWriter(Writer.nullWriter());
      closed.close();
      StringWriter err = new StringWriter();
      String[] export = {
        "export", "orders", "--server", server.address(), "--token", server.token("ann")
      };
      assertThat(Main.run(Map.of(), closed, new PrintWriter(err), export)).isEqualTo(1);
      assertThat(err.toString()).contains("the export is incomplete");
    }
  }

  private static void create(HoldfastClient client, String id, Customer.Builder customer) {
    client
        .customers()
        .createCustomer(
            CreateCustomerRequest.newBuilder().setCustomerId(id).setCustomer(customer).build());
  }

  private String save(String csv) throws IOException {
    return Files.writeString(folder.resolve("rows.csv"), csv).toString();
  }
}
