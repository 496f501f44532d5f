package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.Amounts;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Imports the files that LibreOffice Calc saved after one cell of an export was edited. With -Dcalc
 * it first runs Calc to make them again.
 */
class CalcTripTest {
  private static final Path SAVED = Path.of("src/test/calc/saved");

  private static final List<String> AMOUNTS =
      List.of(
          "250.000 KWD",
          "1.234 KWD",
          "0.250 BHD",
          "1234.500 KWD",
          "123456789.12 USD",
          "9999999999999.99 USD",
          "123456789012345.67 EUR",
          "9223372036854775807.99 EUR",
          "123456789012 JPY",
          "1234 JPY",
          "1.10 EUR",
          "12.05 EUR",
          "0 USD");

  private static final List<String> TEXTS =
      List.of(
          "Unit 4; Mill Lane",
          "Ann;=1+1;",
          "a\t=1+1",
          "a\n=1+1",
          "a;\"=1+1\"",
          "a\tb",
          "a\tb\nc",
          "a,b",
          "Zoë Müller",
          "東京",
          "Łódź",
          "\uD83D\uDE00",
          "שלום",
          "e\u0301",
          "\uFEFFmark",
          "one\r\ntwo",
          "one\rtwo",
          "one\n\rtwo",
          "ends\n",
          "\nstarts",
          "a\n\n\nb",
          "a\u2028b",
          "3. März",
          "3 March",
          "Mrz 27",
          "Mo 3. März 2027",
          "3-4",
          "1/2",
          "1.2.2026",
          "2026-01-05",
          "9:30",
          "9:30 pm",
          "4000123412341234",
          "007",
          "1E5",
          "1.10",
          "1,5",
          "250.000",
          "1 000",
          "42",
          "50%",
          "$5",
          "5 €",
          "5 EUR",
          "(5)",
          "5-",
          "true",
          "wahr",
          "=1+1",
          "+49 30 1234",
          "-x",
          "@home",
          "#N/A",
          "'",
          "'t Hooft",
          "'007",
          "\"",
          "\"quoted\" text",
          "<&>",
          "",
          " ",
          " both ends ",
          "two  spaces",
          "\u00A0",
          "esc\u001b[2J",
          "_x0041_",
          "_x005F_x0041_",
          "_x41_",
          "\uFFFF",
          "https://example.com/a?b=1",
          "long ".repeat(400));

  private static final List<String> KEYS = List.of("note", "Straße", "住所", "a;=1+1", " padded ");

  @BeforeAll
  static void runCalcIfAsked() throws IOException, InterruptedException {
    if (System.getProperty("calc") == null) {
      return;
    }
    try (TestServer server = seeded()) {
      for (String name : List.of("export.csv", "export.xlsx")) {
        Run export = server.run("export", "customers", "--output", SAVED.resolve(name).toString());
        assertThat(export.err()).isEmpty();
      }
    }
    Process calc =
        new ProcessBuilder("src/test/calc/trips.py", SAVED.toString())
            .redirectErrorStream(true)
            .start();
    List<String> output = calc.inputReader().lines().toList();
    assertThat(calc.waitFor()).as(String.join("\n", output)).isZero();
    Files.delete(SAVED.resolve("export.xlsx"));
  }

  @Test
  void calcWasGivenWhatAnExportStillWrites() throws IOException {
    try (TestServer server = seeded()) {
      assertThat(server.run("export", "customers").out())
          .as("The export has changed. Run this test with -Dcalc.")
          .isEqualTo(Files.readString(SAVED.resolve("export.csv")));
    }
  }

  static Stream<String> trips() {
    return Stream.of("headless.csv", "dialog.csv", "dates.csv", "semicolons.csv", "workbook.xlsx")
        .flatMap(trip -> Stream.of("en-" + trip, "de-" + trip));
  }

  @ParameterizedTest
  @MethodSource("trips")
  void onlyTheEditedCellChanges(String trip) {
    try (TestServer server = seeded()) {
      HoldfastClient client = server.client("ann");
      List<Customer> before = all(client);

      Run run = server.run("import", "customers", SAVED.resolve(trip).toString());

      assertThat((run.out() + run.err()).lines())
          .containsExactly(
              "Changes by column: credit_limit 1.",
              "%s rows: 1 saved, %s unchanged. 0 fields cleared."
                  .formatted(before.size(), before.size() - 1));
      List<Customer> after = all(client);
      assertThat(after.remove(0).getCreditLimit()).isEqualTo(Amounts.of("6000.50", "EUR"));
      assertThat(after).isEqualTo(before.subList(1, before.size()));
    }
  }

  private static TestServer seeded() {
    var writes = BatchWriteRequest.newBuilder();
    writes.addWrites(create("0-edited", customer("Edited", "5000 EUR")));
    for (String id : List.of("007", "7", "1E5", "3-4", "1.10", "4000123412341234", "true")) {
      writes.addWrites(create(id, customer("Awkward id", "1 USD")));
    }
    for (int i = 0; i < TEXTS.size(); i++) {
      String text = TEXTS.get(i);
      String name = text.isBlank() || text.length() > 256 ? "Plain" : text;
      var customer = customer(name, AMOUNTS.get(i % AMOUNTS.size()));
      writes.addWrites(create("c" + i, customer.putAttributes(KEYS.get(i % KEYS.size()), text)));
    }
    TestServer server = TestServer.start();
    assertThat(server.client("ann").records().batchWrite(writes.build()).getResultsList())
        .allMatch(result -> result.getVersion() == 1);
    return server;
  }

  private static Customer.Builder customer(String name, String amount) {
    String[] parts = amount.split(" ", 2);
    return Customer.newBuilder()
        .setDisplayName(name)
        .setCreditLimit(Amounts.of(parts[0], parts[1]));
  }

  private static Write create(String id, Customer.Builder customer) {
    var request = CreateCustomerRequest.newBuilder().setCustomerId(id).setCustomer(customer);
    return Write.newBuilder().setCreateCustomer(request.setRequestId(id)).build();
  }

  private static List<Customer> all(HoldfastClient client) {
    List<Customer> customers = new ArrayList<>();
    client.list(ListCustomersRequest.getDefaultInstance()).forEach(customers::add);
    return customers;
  }
}
