package dev.holdfast.domain.kind;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.record.RecordName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The kinds of record that are kept. */
public final class Catalog {
  private final Map<String, Kind> byPattern = new LinkedHashMap<>();

  public Catalog(List<Kind> kinds) {
    for (Kind kind : kinds) {
      if (byPattern.put(kind.pattern(), kind) != null) {
        throw new IllegalArgumentException("two kinds have the pattern " + kind.pattern());
      }
    }
  }

  /** Reads the name of a record of any kind. */
  public RecordName name(String text) {
    return RecordName.fitting(byPattern.keySet(), text);
  }

  public Kind kindOf(RecordName name) {
    return requireNonNull(byPattern.get(name.pattern()), "a name of no known kind");
  }
}
