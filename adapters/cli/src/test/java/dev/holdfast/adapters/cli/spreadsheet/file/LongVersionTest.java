package dev.holdfast.adapters.cli.spreadsheet.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.adapters.cli.spreadsheet.Spreadsheets;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.CsvCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import dev.holdfast.v1.Customer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongVersionTest {
  @TempDir Path folder;

  /** Excel shows 11 characters of a number and saves what it shows, but leaves text as it is. */
  @Test
  void aVersionAfterARestoreIsTextToASpreadsheet() throws IOException {
    Layout layout = new Layout("customers", Customer.getDefaultInstance());
    Customer restored =
        Customer.newBuilder().setName("customers/c1").setVersion(179890259421701L).build();
    Path csv = folder.resolve("restored.csv");
    Path xlsx = folder.resolve("restored.xlsx");
    for (Path file : List.of(csv, xlsx)) {
      Spreadsheets.write(layout, List.of(restored), file);
      assertThat(Spreadsheets.read(layout, file).get(0).record()).isEqualTo(restored);
    }

    assertThat(Files.readString(csv)).contains("c1,'179890259421701,");
    try (ReadableWorkbook workbook = new ReadableWorkbook(xlsx.toFile())) {
      assertThat(workbook.getFirstSheet().read().get(1).getCell(1).getType())
          .isEqualTo(CellType.STRING);
    }
    Files.writeString(csv, "id,version\nc1,1.7989E+14");
    assertThatThrownBy(() -> Spreadsheets.read(layout, csv))
        .hasMessageContaining("is not a version");
  }

  @Test
  void aVersionOfAnyLengthComesBackExactly() throws IOException {
    Path file = folder.resolve("version.xlsx");
    Cell version = Cell.number(1_234_567_890_123_456_789L);
    try (OutputStream out = Files.newOutputStream(file)) {
      SheetWriter writer = new XlsxWriter(out, "customers");
      writer.header(List.of(SheetColumn.ID, SheetColumn.VERSION));
      writer.row(List.of(Cell.text("c1"), version));
      writer.finish();
    }

    List<SheetLine> lines = new ArrayList<>();
    try (SheetReader sheet =
        XlsxFile.open(file, new Layout("customers", Customer.getDefaultInstance()))) {
      sheet.forEachRow(lines::add);
    }
    assertThat(lines.get(0).cell(1).text()).isEqualTo(version.text());
    assertThat(CsvCell.write(version)).isEqualTo("'" + version.text());
  }
}
