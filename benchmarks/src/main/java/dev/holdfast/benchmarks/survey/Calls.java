package dev.holdfast.benchmarks.survey;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Calls to be timed, by title. Making the nth request, and what that takes, is not timed. */
final class Calls {
  final Map<String, IntFunction<Runnable>> byTitle = new LinkedHashMap<>();

  <Q> void add(String title, Consumer<Q> method, IntFunction<Q> request) {
    byTitle.put(
        title,
        n -> {
          Q ready = request.apply(n);
          return () -> method.accept(ready);
        });
  }
}
