package dev.holdfast.application.query;

import dev.holdfast.application.access.InvalidRequestException;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns the values that a list is filtered by into keys of the kind's indexes. */
final class ListFilter {
  private ListFilter() {}

  static ReadPort.RecordQuery query(
      Catalog catalog, String collection, Map<String, String> where, boolean showDeleted) {
    Map<String, String> searched = new HashMap<>();
    List<IndexKey> keys = new ArrayList<>();
    String field = "collection";
    try {
      Kind kind = catalog.kindOf(new RecordName(collection + "any"));
      for (Map.Entry<String, String> filter : where.entrySet()) {
        String path = filter.getKey();
        field = "where";

        Index index =
            kind.indexes().stream()
                .filter(each -> each.paths().equals(List.of(path)))
                .findAny()
                .orElse(null);
        if (index == null && !searchable(kind).contains(path)) {
          throw new InvalidValueException(
              "can name only "
                  + Stream.concat(searchable(kind).stream(), indexed(kind)).distinct().toList());
        }
        field = "where." + path;
        String value = kind.schema().canonical(path, Text.upTo(1 << 18, filter.getValue()));
        if (index == null || searchable(kind).contains(path)) {
          searched.put(path, value);
        } else {
          keys.add(index.key(List.of(value)));
        }
      }
      return new ReadPort.RecordQuery(
          collection, kind.searchKeys(Fields.of(searched)), keys, showDeleted);
    } catch (InvalidValueException invalid) {
      throw new InvalidRequestException(field, invalid.problem());
    }
  }

  /** The fields that a built-in kind's own list matches whole. */
  private static List<String> searchable(Kind kind) {
    return kind.fields().stream()
        .filter(field -> field.search() != null && !field.search().byPrefix())
        .map(Field::path)
        .toList();
  }

  private static Stream<String> indexed(Kind kind) {
    return kind.indexes().stream()
        .filter(index -> index.paths().size() == 1)
        .map(index -> index.paths().get(0))
        .filter(path -> !path.equals(Index.PARENT));
  }
}
