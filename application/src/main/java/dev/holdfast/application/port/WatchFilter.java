package dev.holdfast.application.port;

import dev.holdfast.domain.record.RecordName;
import java.util.Set;

/** Which records a watcher wants to hear of. */
public record WatchFilter(Set<String> names, Set<String> prefixes) {
  public static final WatchFilter EVERYTHING = new WatchFilter(Set.of(), Set.of(""));

  public boolean covers(RecordName name) {
    for (String prefix : prefixes) {
      if (name.value().startsWith(prefix)) {
        return true;
      }
    }
    return names.contains(name.value());
  }
}
