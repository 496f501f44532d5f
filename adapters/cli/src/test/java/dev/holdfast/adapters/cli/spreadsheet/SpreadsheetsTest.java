package dev.holdfast.adapters.cli.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import com.google.type.Money;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.spreadsheet.Spreadsheets.RowEdit;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kind that the commands have never heard of, given only as a descriptor. */
class SpreadsheetsTest {
  private static final String PROTO =
      """
      name: "invoice.proto" syntax: "proto3" dependency: "google/type/money.proto"
      enum_type {
        name: "InvoiceState"
        value { name: "INVOICE_STATE_UNSPECIFIED" number: 0 }
        value { name: "INVOICE_STATE_SENT" number: 1 }
        value { name: "INVOICE_STATE_PAID" number: 2 }
      }
      message_type {
        name: "Invoice"
        field { name: "name" number: 1 type: TYPE_STRING }
        field { name: "version" number: 2 type: TYPE_INT64 }
        field { name: "subject" number: 3 type: TYPE_STRING }
        field { name: "net" number: 4 type_name: ".google.type.Money" }
        field { name: "tax" number: 5 type_name: ".google.type.Money" }
        field { name: "state" number: 6 type_name: "InvoiceState" }
        field { name: "tags" number: 7 label: LABEL_REPEATED type_name: "TagsEntry" }
        field { name: "updated_by" number: 8 type: TYPE_STRING }
        nested_type {
          name: "TagsEntry" options { map_entry: true }
          field { name: "key" number: 1 type: TYPE_STRING }
          field { name: "value" number: 2 type: TYPE_STRING }
        }
      }
      """;
  private static final String FULL =
      """
      name: "invoices/007" version: 179890259421701 subject: "=1+1" state: INVOICE_STATE_PAID
      net { currency_code: "KWD" units: 250 } tax { currency_code: "EUR" nanos: 500000000 }
      tags { key: "city" value: "Köln" }
      """;

  @TempDir Path folder;
  private Layout layout;

  @BeforeEach
  void declareInvoices() throws Exception {
    // As in a descriptor set, which brings its own copy of Money.
    FileDescriptor money =
        FileDescriptor.buildFrom(Money.getDescriptor().getFile().toProto(), new FileDescriptor[0]);
    FileDescriptor file =
        FileDescriptor.buildFrom(
            TextFormat.parse(PROTO, FileDescriptorProto.class), new FileDescriptor[] {money});
    layout =
        new Layout(
            "invoices", DynamicMessage.getDefaultInstance(file.findMessageTypeByName("Invoice")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"invoices.csv", "invoices.xlsx"})
  void anExportComesBackAsUpdatesOfEveryColumn(String name) throws IOException {
    List<Message> invoices = List.of(invoice(FULL), invoice("name: 'invoices/bare' version: 1"));

    Spreadsheets.write(layout, invoices, folder.resolve(name));
    List<RowEdit> edits = Spreadsheets.read(layout, folder.resolve(name));

    assertThat(edits).map(RowEdit::record).isEqualTo(invoices);
    assertThat(edits)
        .allSatisfy(
            edit ->
                assertThat(edit.mask().getPathsList())
                    .containsExactly("net", "state", "subject", "tags.city", "tax"));
  }

  @Test
  void theColumnsFollowTheDescriptor() throws IOException {
    Path file = folder.resolve("invoices.csv");
    Spreadsheets.write(layout, List.of(invoice(FULL)), file);

    assertThat(Files.readAllLines(file))
        .containsExactly(
            "\uFEFFid,version,subject,net,net_currency,tax,tax_currency,state,tags.city",
            "'007,'179890259421701,'=1+1,'250.000,KWD,0.50,EUR,PAID,Köln");
  }

  @Test
  void aRowWithoutAVersionCreates() throws IOException {
    assertThat(read("id,State,net,net_currency,tags.a\nn1,sent,5,usd,b"))
        .containsExactly(
            new RowEdit(
                invoice(
                    "name: 'invoices/n1' state: INVOICE_STATE_SENT net { currency_code: 'USD' units: 5 }"
                        + " tags { key: 'a' value: 'b' }"),
                FieldMask.getDefaultInstance()));
  }

  @Test
  void aValueThatTheEnumLacksIsRefused() {
    assertThatThrownBy(() -> read("id,state\nn1,lost"))
        .hasMessageContaining("is not SENT or PAID.");
  }

  @Test
  void itsValuesArePrintedByPath() throws IOException {
    assertThat(FieldValues.printed(invoice(FULL)))
        .containsEntry("net", "250.000 KWD")
        .containsEntry("state", "paid")
        .containsEntry("tags.city", "\"Köln\"");
  }

  private List<RowEdit> read(String csv) throws IOException {
    return Spreadsheets.read(layout, Files.writeString(folder.resolve("rows.csv"), csv));
  }

  private Message invoice(String text) throws IOException {
    Message.Builder invoice = layout.prototype().newBuilderForType();
    TextFormat.merge(text, invoice);
    return invoice.build();
  }
}
