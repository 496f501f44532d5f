package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.holdfast.adapters.cli.kinds.ProtoCompiler;
import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.Records;
import dev.holdfast.v1.ListRecordsRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A kind is added in one place, its declaration, and everything else follows from that. */
class NewKindTest {
  private static final String INVOICE =
      """
      syntax = "proto3";
      package shop;
      import "google/type/date.proto";
      import "holdfast/v1/options.proto";
      message Invoice {
        option (holdfast.v1.kind).pattern = "invoices/ID";
        int64 version = 7;
        string name = 8;
        optional string payer = 1 [(holdfast.v1.field).indexed = true];
        google.type.Date due = 2;
        repeated Line lines = 3 [(holdfast.v1.field).key = "sku"];
      }
      message Line { string sku = 1; int32 count = 2; }
      """;

  private final TestServer server = TestServer.start();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  private String file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content).toString();
  }

  private Run apply(String source, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("kinds", "apply", file("shop.proto", source)));
    arguments.addAll(List.of(options));
    return server.run(arguments.toArray(String[]::new));
  }

  @Test
  void aDeclarationBringsWritesListsHistoryAndSpreadsheets() throws IOException {
    assertThat(apply(INVOICE, "--comment", "billing").out()).startsWith("Version 1 is in force.");
    assertThat(server.run("kinds", "list").out())
        .contains("because \"billing\"")
        .containsPattern("invoices/ID +shop.Invoice");

    HoldfastClient bob = server.client("bob");
    Message.Builder invoice = bob.types().byPattern().get("invoices/ID").toBuilder();
    TextFormat.merge("name: 'invoices/a' payer: 'Ada' lines { sku: 'pen' count: 2 }", invoice);
    Message saved = bob.create(invoice.build());
    var ofAda = ListRecordsRequest.newBuilder().setCollection("invoices").putWhere("payer", "Ada");
    assertThat(bob.list(ofAda.build())).containsExactly(Records.wrap(saved));

    String rows = "id,version,due,lines.ink.count\na,1,2027-03-24,5\nb,,,1\n";
    assertThat(server.run("import", "invoices", file("rows.csv", rows)).out()).contains("2 saved");
    assertThat(server.run("export", "invoices", "--no-bom").out())
        .isEqualTo(
            """
            id,version,payer,due,lines.pen.count,lines.ink.count
            a,2,Ada,'2027-03-24,2,5
            b,1,,,,1
            """);
    assertThat(server.run("history", "invoices/a").out())
        .contains(
            "due: (none) -> 2027-03-24",
            "lines: \"pen\" -> \"pen\", \"ink\"",
            "lines.ink: (none) -> {\"sku\":\"ink\",\"count\":5}");
    assertThat(server.run("verify").out()).contains("all agree");
  }

  @Test
  void aProblemHasItsFileLineAndCause() throws IOException {
    Run typo = apply(INVOICE.replace("Date due", "Day due"));
    Run badKey = apply(INVOICE.replace("\"sku\"", "\"code\""));

    assertThat(typo.err()).contains("shop.proto:10:3: \"google.type.Day\" is not defined.");
    assertThat(badKey.err())
        .contains("shop.proto:11: shop.Invoice.lines: must have as its key", "nothing was changed");
    assertThat(List.of(typo.exitCode(), badKey.exitCode())).containsOnly(1);
    assertThat(server.run("kinds", "list").out()).startsWith("Nothing has been declared.");
  }

  @Test
  void aDryRunCountsTheRecordsThatBreakANewRule() throws IOException {
    apply(INVOICE);
    server.run("import", "invoices", file("rows.csv", "id,payer\na,Al\nb,Bo\nc,Cyd\n"));
    String stricter =
        INVOICE.replace(
            "message Invoice {",
            "message Invoice { option (holdfast.v1.kind).rules = {id: 'NAMED' expression: 'size(this.payer) > 2'};");

    assertThat(apply(stricter, "--dry-run").out())
        .contains(
            "Version 2 would be applied.", "NAMED is broken by 2 records, such as invoices/a.");
    assertThat(apply(INVOICE).out()).startsWith("Version 1 is in force already.");
  }

  @Test
  void aDescriptorSetIsTakenAndAnEmptyFileIsNot() throws IOException {
    Path set =
        Files.write(
            folder.resolve("shop.binpb"),
            ProtoCompiler.compile("shop.proto", INVOICE).toByteArray());

    assertThat(server.run("kinds", "apply", set.toString()).out()).contains("shop.Invoice");
    assertThat(server.run("kinds", "apply", file("empty.binpb", "")).err())
        .contains("is no descriptor set");
  }
}
