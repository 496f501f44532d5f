package dev.holdfast.adapters.postgres.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.holdfast.domain.record.Fields;
import java.util.List;
import java.util.TreeMap;

/** The text of the JSON columns. */
public final class StoredJson {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ObjectReader FIELDS =
      JSON.readerFor(new TypeReference<TreeMap<String, String>>() {});
  private static final ObjectReader PATHS = JSON.readerForListOf(String.class);
  private static final ObjectReader TREE = JSON.readerFor(JsonNode.class);

  private StoredJson() {}

  public static Fields fields(String json) {
    return Fields.of(read(FIELDS, json));
  }

  static List<String> paths(String json) {
    return read(PATHS, json);
  }

  static JsonNode tree(String json) {
    return read(TREE, json);
  }

  public static String write(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("maps, lists and trees of text are always JSON", e);
    }
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // The reader knows the type.
  private static <T> T read(ObjectReader reader, String json) {
    try {
      return reader.readValue(json);
    } catch (JsonProcessingException quotesTheValues) {
      throw new IllegalStateException("a JSON column has the wrong shape; run holdfast verify");
    }
  }
}
