package dev.holdfast.adapters.postgres.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.domain.record.Fields;
import java.util.List;
import java.util.TreeMap;

/** The text of the JSON columns. */
public final class StoredJson {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Values by path. A class of its own tells Jackson the types. */
  private static final class Values extends TreeMap<String, String> {}

  private StoredJson() {}

  public static Fields fields(String json) {
    return Fields.of(read(json, Values.class));
  }

  static List<String> paths(String json) {
    return List.of(read(json, String[].class));
  }

  public static String write(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("maps, lists and records of text are always JSON", e);
    }
  }

  static <T> T read(String json, Class<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (JsonProcessingException quotesTheValues) {
      throw new IllegalStateException("a JSON column has the wrong shape; run holdfast verify");
    }
  }
}
