package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Patch;
import java.util.List;

/** The types of a kind's values, as its messages declare them. The domain sees only their text. */
public interface Schema {
  /** For a kind whose fields say all there is. */
  Schema NONE = new Schema() {};

  /** A column of a kind's SQL view, which has one for each top-level field. */
  record Column(String field, Type type) {
    /** A MAP or a keyed LIST has a path for each entry; those of the latter are JSON. */
    public enum Type {
      TEXT,
      NUMBER,
      BOOLEAN,
      MONEY,
      DATE,
      TIME,
      JSON,
      MAP_OF_TEXT,
      MAP_OF_JSON,
      KEYED_LIST
    }
  }

  /**
   * The values after a patch. Setting a oneof's member clears the others here and not in the patch,
   * which may have been read under a declaration with fewer members.
   */
  default Fields apply(Patch patch, Fields values) {
    return patch.applyTo(values);
  }

  /** Throws {@link InvalidValueException} unless every path and value is one that it knows. */
  default void check(Fields values) {}

  /**
   * The stored text of a value that a caller wrote in a filter. It throws as {@link #check} does.
   */
  default String canonical(String field, String text) {
    return text;
  }

  /** What could be stored under this schema and not read by the newer one, naming each field. */
  default List<String> lostIn(Schema newer) {
    return List.of();
  }

  default List<Column> columns() {
    return List.of();
  }
}
