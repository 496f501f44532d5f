package dev.holdfast.application.memory;

import dev.holdfast.application.port.Page;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Cuts a list into pages. */
final class MemoryPages {
  private MemoryPages() {}

  /** The page goes on after the key of its last item. */
  static <S, T> Page<T> page(
      NavigableMap<String, S> all, Predicate<S> wanted, Function<S, T> item, Page.Request request) {
    List<Map.Entry<String, S>> rest =
        (request.after() == null ? all : all.tailMap(request.after(), false))
            .entrySet().stream().filter(entry -> wanted.test(entry.getValue())).toList();
    return new Page<>(
        rest.stream().limit(request.size()).map(Map.Entry::getValue).map(item).toList(),
        List.of(),
        rest.size() > request.size() ? rest.get(request.size() - 1).getKey() : null);
  }
}
