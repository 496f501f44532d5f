package dev.holdfast.adapters.cli.spreadsheet.layout;

import com.google.protobuf.FieldMask;
import dev.holdfast.adapters.cli.spreadsheet.cell.Cell;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.Write;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** All that import and export need to know about one kind of record. */
public interface Layout {
  /** The most that the service returns. */
  int PAGE_SIZE = 1000;

  /** The plural that starts its records' names. */
  String collection();

  /** In the order of an export, without the attributes. */
  List<Column> columns();

  /** The column that the currency belongs to. */
  Column amount();

  /** The column that names a record which must exist first, or else the id. */
  Column parent();

  /** The name of the column to change when the service reports this rule as broken. */
  String columnOfRule(String rule);

  boolean hasAttributes();

  Record read(ParsedRow row);

  /** With the values that the service gives to fields that were left blank. */
  default Record withDefaults(Record record) {
    return record;
  }

  /** The record's cell for each of {@link #columns}. */
  List<Cell> cells(Record record);

  /** The record's cells and attributes, by the names of their columns. */
  default Map<String, Cell> cellsByColumn(Record record) {
    Map<String, Cell> byColumn = new HashMap<>();
    Iterator<Cell> cells = cells(record).iterator();
    columns().forEach(column -> byColumn.put(column.name(), cells.next()));
    attributes(record)
        .forEach((key, value) -> byColumn.put(Column.attribute(key).name(), Cell.text(value)));
    return byColumn;
  }

  Map<String, String> attributes(Record record);

  Write create(String id, Record record, String requestId);

  Write update(Record record, FieldMask mask, boolean merge, String requestId);

  Iterable<Record> list(HoldfastClient client);
}
