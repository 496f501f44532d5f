package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.Run;
import dev.holdfast.client.Amounts;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.DeleteCustomerRequest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an import learns from the stored records. */
class ComparisonTest extends ImportStories {
  @Test
  void damageIsRefusedWithBothValuesUntilTheAuthorMeansIt() throws IOException {
    String header =
        "id,version,display_name,credit_limit,currency,attributes.road,attributes.city\n";
    customers(header + "a1,,Al,250.000,KWD,,\na2,,Al,,,Unit 4; Mill Lane,\na3,,東京,,,,\na4,,Al,,,,");
    String damaged =
        header + "a1,1,Al,250000,KWD,,\na2,1,Al,,,Unit 4, Mill Lane\na3,1,??,,,,\na4,1,Alf,,,,";

    assertThat(customers(damaged).out().lines())
        .zipSatisfy(
            List.of(
                "line 2, credit_limit: \"250000.000\" looks like the stored \"250.000\", with its",
                "line 3, attributes.road: \"Unit 4\" looks like the stored \"Unit 4; Mill Lane\"",
                "line 4, display_name: \"??\" looks like the stored \"東京\", saved in an encoding",
                "Changes by column: display_name 1.",
                "4 rows: 1 saved, 3 rejected."),
            (line, start) -> assertThat(line).startsWith(start));
    assertThat(bob.customer("customers/a1").getVersion()).isEqualTo(1);

    assertThat(customers(damaged, "--as-written").out()).contains("3 saved, 1 already imported");
    assertThat(bob.customer("customers/a1").getCreditLimit())
        .isEqualTo(Amounts.of("250000", "KWD"));
  }

  @Test
  void aDamagedHeadingMakesNoNewKey() throws IOException {
    customers("id,display_name,attributes.住所\nb1,Bo,x");
    assertThat(customers("id,version,attributes.??\nb1,1,x").out())
        .contains("the heading \"attributes.??\" looks like the stored \"attributes.住所\"");
    assertThat(bob.customer("customers/b1").getAttributesMap()).containsOnlyKeys("住所");
  }

  @Test
  void otherLineEndsOrEncodedAccentsAreNoEditEvenBesideOne() throws IOException {
    customers("id,display_name,attributes.note\nc1,Cy,\"ä\r\nb\"");
    String edited = "id,version,display_name,attributes.note\nc1,1,Cyril,\"a\u0308\nb\"";

    assertThat(customers(edited).out()).startsWith("Changes by column: display_name 1.");
    assertThat(bob.customer("customers/c1").getAttributesMap()).containsEntry("note", "ä\r\nb");
    assertThat(customers(edited).out()).startsWith("1 row: 1 already imported.");
  }

  @Test
  void aStaleRowIsComparedWithTheVersionThatItsAuthorSaw() throws IOException {
    customers("id,display_name,attributes.a\nd1,Di,\"a\r\nb\"\nd2,Di,'007");
    for (String name : List.of("customers/d1", "customers/d2")) {
      bob.save(bob.customer(name).toBuilder().setEmail("di@example.com").build());
    }

    Run run =
        customers(
            "id,version,display_name,email,attributes.a\nd1,1,Dina,,\"a\nb\"\nd2,1,Di,,7\nd/3,1,Di,,\nd4,9,Di,,",
            "--merge");

    assertThat(run.out())
        .contains(
            "\"7\" looks like the stored \"007\"",
            "Changes by column: display_name 1.",
            "4 rows: 1 merged, 3 rejected.");
    Customer merged = bob.customer("customers/d1");
    assertThat(merged.getAttributesMap()).containsEntry("a", "a\r\nb");
    assertThat(merged.getEmail()).isEqualTo("di@example.com");
  }

  @Test
  void aVersionThatNeverExistedIsAConflict() throws IOException {
    customers("id,display_name\ng1,Gil");
    assertThat(customers("id,version,display_name\ng1,9,Gill", "--merge").out())
        .contains("1 row: 1 in conflict.");
  }

  @Test
  void aDryRunListsEachChange() throws IOException {
    String header = "id,version,display_name,email,credit_limit,currency,attributes.a\n";
    String common = "word ".repeat(30);
    customers(header + "e1,,Eve,eve@example.com,5,USD,\ne2,,Ed,,,," + common + "old");

    Run run =
        customers(
            header
                + "e1,1,Eve,,6,USD,\u001b[2J\ne2,1,Ed,,,,"
                + common
                + "new\ne3,,Em,,\"1,5\",EUR,",
            "--dry-run");

    assertThat(run.out().lines())
        .containsExactly(
            "line 2, email: customers/e1 would change from \"eve@example.com\" to nothing.",
            "line 2, credit_limit: customers/e1 would change from \"5.00\" to \"6.00\".",
            "line 2, attributes.a: customers/e1 would change from nothing to \"\\u001b[2J\".",
            "line 3, attributes.a: customers/e2 would change from \"...word word word old\" to"
                + " \"...word word word new\".",
            "line 4: customers/e3 would be created with display_name \"Em\", credit_limit"
                + " \"1.50\", currency \"EUR\".",
            "Changes by column: attributes.a 2, email 1, credit_limit 1.",
            "3 rows: 3 saved. 1 field cleared. This was a dry run: nothing was written.");
    assertThat(bob.customer("customers/e1").getVersion()).isEqualTo(1);
  }

  @Test
  void aRowWhoseRecordWasDeletedSinceIsNotCountedAsImported() throws IOException {
    String created = "id,display_name\nf1,Fay";
    String edited = "id,version,display_name\nf1,1,Faye";
    customers(created);
    customers(edited);
    bob.customers()
        .deleteCustomer(
            DeleteCustomerRequest.newBuilder().setName("customers/f1").setVersion(2).build());

    assertThat(List.of(customers(created), customers(edited, "--comment=again")))
        .allSatisfy(
            run ->
                assertThat(run.out().lines())
                    .containsExactly(
                        "line 2, id: customers/f1 has been deleted since this row was imported.",
                        "1 row: 1 rejected. 0 fields cleared."));
  }
}
