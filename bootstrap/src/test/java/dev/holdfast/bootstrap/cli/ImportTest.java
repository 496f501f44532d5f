package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.client.Amounts;
import dev.holdfast.client.Hold;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.PaymentStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImportTest extends ImportStories {
  @Test
  void aStaleRowIsReportedAndTheOtherIsSavedUntilMergeSavesBoth() throws IOException {
    customers("id,display_name\na1,Ann\na2,Al");
    bob.save(bob.customer("customers/a2").toBuilder().setEmail("al@example.com").build());
    String edited = "id,version,display_name,email\na1,1,Anna,\na2,1,Albert,";

    Run run = customers(edited);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out().lines())
        .containsExactly(
            "line 3, version: customers/a2 is at version 2, not 1; bob changed email to"
                + " \"al@example.com\". Add --merge to keep both edits.",
            "Changes by column: display_name 1.",
            "2 rows: 1 saved, 1 in conflict. 0 fields cleared.");
    assertThat(bob.customer("customers/a1").getDisplayName()).isEqualTo("Anna");
    assertThat(bob.customer("customers/a2").getDisplayName()).isEqualTo("Al");

    assertDone(customers(edited, "--merge"), "2 rows: 1 merged, 1 already imported.");
    assertThat(bob.customer("customers/a2"))
        .extracting(Customer::getDisplayName, Customer::getEmail)
        .containsExactly("Albert", "al@example.com");
  }

  @Test
  void aReservedRowNamesItsHolderAndGoesInOnceReleased() throws IOException {
    customers("id,display_name\nb1,Bea");
    String edited = "id,version,display_name\nb1,1,Beate";
    try (Hold unused = bob.reserve("customers/b1", "review")) {
      assertThat(customers(edited).out())
          .contains("line 2, id: customers/b1 is reserved by bob until", "1 row: 1 reserved.");
    }
    assertDone(customers(edited), "1 row: 1 saved.");
  }

  @Test
  void aBlankCellClearsAndAColumnLeftOutDoesNot() throws IOException {
    customers(
        "id,display_name,email,credit_limit,currency,attributes.a,attributes.b\n"
            + "c1,Cy,cy@example.com,5,USD,x,y");

    Run run =
        customers(
            "id,version,credit_limit,currency,attributes.a,attributes.c\nc1,1,,USD,,",
            "--comment=tidy");

    assertDone(run, "1 row: 1 saved. 2 fields cleared.");
    Customer saved = bob.customer("customers/c1");
    assertThat(saved.hasCreditLimit()).isFalse();
    assertThat(saved.getEmail()).isEqualTo("cy@example.com");
    assertThat(saved.getAttributesMap()).isEqualTo(Map.of("b", "y"));
    assertThat(bob.list(ListRevisionsRequest.newBuilder().setName("customers/c1").build()))
        .first()
        .matches(revision -> revision.getComment().equals("tidy"));
  }

  @Test
  void anInterruptedImportGoesOnWhereItStopped() throws IOException {
    List<String> rows = IntStream.range(0, 2_100).mapToObj(i -> "d" + i + ",Di").toList();
    customers("id,display_name\n" + String.join("\n", rows.subList(0, 1_200)));

    Run again = customers("id,display_name\n" + String.join("\n", rows), "--comment=again");

    assertDone(again, "2100 rows: 900 saved, 1200 already imported.");
  }

  @Test
  void eachBadRowIsReportedInOrderAndADryRunSaysTheSame() throws IOException {
    bob.customers()
        .createCustomer(
            CreateCustomerRequest.newBuilder()
                .setCustomerId("e0")
                .setCustomer(Customer.newBuilder().setDisplayName("Ed"))
                .build());
    String file =
        """
        id,version,display_name,email,credit_limit,currency
        e1,,Eve,,,
        e0,,Blind,,,
        e2,,,nowhere,,
        e3,x,Em,,1.234,USD
        e1,,Twice,,,
        e/4,,Slash,,,
        e5,3,Gone,,,
        e6,,Doe, Jo,,,
        e7,,Esc,,5,\u001b[2J
        ,,Nobody,,5,
        id,version,display_name,email,credit_limit,currency
        e8,,Cut of
        """;

    Run dry = customers(file, "--dry-run");
    assertThat(bob.list(ListDecisionsRequest.newBuilder().setName("customers/e1").build()))
        .isEmpty();
    Run real = customers(file);

    assertThat(List.of(dry.exitCode(), real.exitCode())).containsOnly(1);
    assertThat(dry.out())
        .startsWith("line 2: customers/e1 would be created with display_name \"Eve\".")
        .contains(real.out().strip(), "nothing was written");
    assertThat(real.out().lines())
        .zipSatisfy(
            List.of(
                "line 3, id: customers/e0 exists",
                "line 4, display_name: is required",
                "line 4, email: must be",
                "line 5, version: \"x\" is not a version",
                "line 5, credit_limit: \"1.234\" is ambiguous",
                "line 6, id: \"e1\" is also on line 2",
                "line 7, id: must",
                "line 8, id: customers/e5 does not exist. To create it",
                "line 9: the row has 7 cells",
                "line 10, currency: \"\\u001b[2J\" is not a currency",
                "line 11, id: is required",
                "line 11, currency: is required",
                "line 12: the row repeats the header",
                "line 13: the row has 3 of the header's 6 cells",
                "12 rows: 1 saved, 11 rejected."),
            (line, start) -> assertThat(line).startsWith(start));
    assertThat(bob.customer("customers/e1").getDisplayName()).isEqualTo("Eve");
    assertThat(bob.customer("customers/e0").getDisplayName()).isEqualTo("Ed");
  }

  @Test
  void whatWasAssumedAboutTheHeaderIsSaid() throws IOException {
    Run run =
        customers("Customers\nId,Display Name,Attributes.Zip Code,ATTRIBUTES.CITY\ni1,Ida,1,Ulm");

    assertThat(run.out().lines())
        .containsExactly(
            "Note: line 2 is the header; what stands above it is skipped.",
            "Note: \"Attributes.Zip Code\" is read as the attribute key \"Zip Code\".",
            "Note: \"ATTRIBUTES.CITY\" is read as the attribute key \"city\".",
            "1 row: 1 saved. 0 fields cleared.");
    assertThat(bob.customer("customers/i1").getAttributesMap())
        .containsOnlyKeys("Zip Code", "city");
  }

  @Test
  void aFileThatBreaksHalfWayWritesNothing() throws IOException {
    String rows =
        IntStream.range(0, 5_000).mapToObj(i -> "f" + i + ",Fay\n").collect(Collectors.joining());

    Run run = customers("id,display_name\n" + rows + "f,\"Cut o");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("line 5002", "Nothing was imported.");
    assertThatThrownBy(() -> bob.customer("customers/f0")).hasMessageContaining("NOT_FOUND");
  }

  @Test
  void largeRowsAreSplitToFitInMessages() throws IOException {
    String rest = ",Gus," + "x".repeat(16_000) + "\n";
    String rows =
        IntStream.range(0, 300).mapToObj(i -> "g" + i + rest).collect(Collectors.joining());
    assertDone(
        customers("id,display_name,attributes.a\n" + rows, "--dry-run"), "300 rows: 300 saved.");
  }

  @Test
  void anOrderThatBreaksARuleIsReportedAtTheColumnToChange() throws IOException {
    customers("id,display_name\nh1,Hal\nh2,Hanna");
    String header = "id,version,customer_id,total,currency,payment_status\n";
    run("orders", header + "o1,,h1,5,USD,paid\no2,,h1,5,USD,PAID\no3,,h1,5,USD,\no4,,h1,5,USD,");

    Run run =
        run(
            "orders",
            header
                + """
                o1,1,h1,6,USD,PAID
                o2,1,h1,5,USD,PENDING
                o3,1,h2,5,USD,PENDING
                o4,1,h1,7,USD,Payment_Status_Authorized
                o5,,h9,5,USD,
                o6,,,5,USD,
                o7,,h1,5,USD,open
                """);

    assertThat(run.out().lines().map(line -> line.substring(0, line.indexOf(':'))))
        .containsExactly(
            "line 2, total",
            "line 3, payment_status",
            "line 4, customer_id",
            "line 6, customer_id",
            "line 7, customer_id",
            "line 8, payment_status",
            "Changes by column",
            "7 rows");
    assertThat(bob.order("orders/o4"))
        .extracting(Order::getTotal, Order::getPaymentStatus)
        .containsExactly(Amounts.of("7", "USD"), PaymentStatus.PAYMENT_STATUS_AUTHORIZED);
  }

  private static void assertDone(Run run, String summary) {
    assertThat((run.out() + run.err()).lines()).last(STRING).startsWith(summary);
    assertThat(run.exitCode()).isZero();
  }
}
