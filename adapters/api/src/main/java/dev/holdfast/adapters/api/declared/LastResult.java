package dev.holdfast.adapters.api.declared;

import dev.holdfast.domain.record.Fields;
import java.lang.ref.WeakReference;
import java.util.function.Function;

/** Remembers what a function last gave, since the rules of one save all ask it the same. */
final class LastResult<V> {
  private record Known<V>(Fields fields, V result) {}

  private volatile WeakReference<Known<V>> last = new WeakReference<>(null);

  @SuppressWarnings("ReferenceEquality") // Comparing the values would cost what this saves.
  V of(Fields fields, Function<Fields, V> function) {
    Known<V> known = last.get();
    if (known == null || known.fields() != fields) {
      known = new Known<>(fields, function.apply(fields));
      last = new WeakReference<>(known);
    }
    return known.result();
  }
}
