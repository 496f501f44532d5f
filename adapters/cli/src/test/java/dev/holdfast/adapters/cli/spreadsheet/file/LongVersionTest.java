package dev.holdfast.adapters.cli.spreadsheet.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.adapters.cli.spreadsheet.cell.CsvCell;
import dev.holdfast.adapters.cli.spreadsheet.layout.BuiltInKind;
import dev.holdfast.adapters.cli.spreadsheet.layout.Column;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetLine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongVersionTest {
  @TempDir Path folder;

  @Test
  void aVersionOfAnyLengthComesBackExactly() throws IOException {
    Path file = folder.resolve("version.xlsx");
    Cell version = Cell.number(1_234_567_890_123_456_789L);
    try (OutputStream out = Files.newOutputStream(file)) {
      SheetWriter writer = new XlsxWriter(out, "customers");
      writer.header(List.of(Column.ID, Column.VERSION));
      writer.row(List.of(Cell.text("c1"), version));
      writer.finish();
    }

    List<SheetLine> lines = new ArrayList<>();
    try (SheetReader sheet = XlsxFile.open(file, BuiltInKind.named("customers").layout())) {
      sheet.forEachRow(lines::add);
    }
    assertThat(lines.get(0).cell(1).text()).isEqualTo(version.text());
    assertThat(CsvCell.write(version)).isEqualTo("'" + version.text());
  }
}
