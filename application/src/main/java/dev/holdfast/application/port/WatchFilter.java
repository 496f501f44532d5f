package dev.holdfast.application.port;

import dev.holdfast.application.access.Limit;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Text;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Which records a watcher wants to hear of. */
public record WatchFilter(Set<String> names, Set<String> prefixes) {
  public static final WatchFilter EVERYTHING = new WatchFilter(Set.of(), Set.of(""));

  public static final Limit NAMES = new Limit("names", 1_000);

  /** These records, or if there are none, all whose names start so. */
  public static WatchFilter of(List<RecordName> names, String prefix) {
    NAMES.check(names);
    return names.isEmpty()
        ? new WatchFilter(Set.of(), Set.of(checkText(prefix)))
        : new WatchFilter(
            names.stream().map(RecordName::value).collect(Collectors.toUnmodifiableSet()),
            Set.of());
  }

  /**
   * For a prefix, or another filter of the journal: it allows more than the longest name or path.
   */
  public static String checkText(String filter) {
    return Text.upTo(300, filter);
  }

  public boolean covers(RecordName name) {
    for (String prefix : prefixes) {
      if (name.value().startsWith(prefix)) {
        return true;
      }
    }
    return names.contains(name.value());
  }
}
