package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.client.Amounts;
import dev.holdfast.v1.Customer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

/** Workbooks as people make them. */
class XlsxFileTest extends ImportStories {
  @Test
  void cellsAreReadByTheirTypeAndExportedAsTextOrNumbers() throws IOException {
    Path file =
        workbook(
            sheet -> {
              row(sheet, 0, "Customers in March");
              row(
                  sheet,
                  2,
                  "ID",
                  "Display Name",
                  "credit_limit",
                  "currency",
                  "attributes.a",
                  "attributes.b");
              row(sheet, 3, "007", "'=1+1", null, "KWD");
              sheet.value(3, 2, 1.1 + 0.134);
              sheet.style(3, 2).format("#,##0.000 [$KWD]").set();
              sheet.value(3, 4, LocalDate.of(2027, 3, 4));
              sheet.style(3, 4).format("dd.mm.yy").set();
              sheet.value(3, 5, 42);
            });

    assertThat(run("customers", file, "--decimal-mark=comma").out().lines())
        .containsExactly(
            "Note: only the sheet \"Data\" is read.",
            "Note: line 3 is the header; what stands above it is skipped.",
            "1 row: 1 saved. 0 fields cleared.");
    assertThat(bob.customer("customers/007"))
        .extracting(Customer::getDisplayName, Customer::getCreditLimit, Customer::getAttributesMap)
        .containsExactly("'=1+1", Amounts.of("1.234", "KWD"), Map.of("a", "2027-03-04", "b", "42"));

    server.run("export", "customers", "--output", file.toString());
    try (ReadableWorkbook exported = new ReadableWorkbook(file.toFile())) {
      var row = exported.getFirstSheet().read().get(1);
      assertThat(row.getCell(0).asString()).isEqualTo("007");
      assertThat(row.getCell(2).asString()).isEqualTo("'=1+1");
      assertThat(row.getCell(4).getType()).isEqualTo(CellType.NUMBER);
    }
  }

  @Test
  void aCellThatDoesNotHoldWhatItShowsRefusesItsRow() throws IOException {
    Path file =
        workbook(
            sheet -> {
              row(sheet, 0, "id", "display_name", "attributes.a");
              for (int row = 1; row <= 6; row++) {
                row(sheet, row, "b" + row, "Bo");
              }
              sheet.value(1, 2, 4000123412341234L);
              sheet.value(2, 2, 1067);
              sheet.style(2, 2).format("00000").set();
              sheet.value(3, 2, 0.5);
              sheet.style(3, 2).format("0%").set();
              sheet.formula(4, 2, "A1");
              sheet.value(5, 3, "stray");
              sheet.value(6, 2, 1.5);
              sheet.style(6, 2).format("[h]:mm").set();
            });

    assertThat(run("customers", file).out().lines().skip(1))
        .zipSatisfy(
            List.of(
                "line 2, attributes.a: is the number 4.00012341234123E+15, which may have lost",
                "line 3, attributes.a: is the number 1067, shown in the format \"00000\"",
                "line 4, attributes.a: is the number 0.5, shown in the format \"0%\"",
                "line 5, attributes.a: is a formula without a result",
                "line 6: cell 4 has a value but no heading",
                "line 7, attributes.a: is the number 1.5, shown in the format",
                "6 rows: 6 rejected."),
            (line, start) -> assertThat(line).startsWith(start));
  }

  @Test
  void aFileThatIsNoWholeWorkbookIsRefusedWithItsCause() throws IOException {
    byte[] whole = Files.readAllBytes(workbook(sheet -> row(sheet, 0, "id", "email")));

    Path cut = Files.write(folder.resolve("cut.xlsx"), Arrays.copyOf(whole, whole.length / 2));
    assertThat(run("customers", cut).err()).contains("is damaged", "Nothing was imported.");
    assertThat(run("customers", Files.write(folder.resolve("rows.csv"), whole)).err())
        .contains("is a workbook");
    assertThat(run("customers", folder.resolve("none.xlsx")).err()).contains("there is no file");
    assertThat(run("customers", workbook(sheet -> {})).err()).contains("no header");
  }

  private Path workbook(Consumer<Worksheet> filling) throws IOException {
    Path file = folder.resolve("rows.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        Workbook workbook = new Workbook(out, "Test", null)) {
      row(workbook.newWorksheet("Notes"), 0, "Not to be imported");
      filling.accept(workbook.newWorksheet("Data"));
    }
    return file;
  }

  private static void row(Worksheet sheet, int row, String... texts) {
    for (int column = 0; column < texts.length; column++) {
      sheet.value(row, column, texts[column]);
    }
  }
}
