package dev.holdfast.application.concurrent;

import dev.holdfast.application.port.OutageException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Work that several callers share, where one's bad luck must not become the others'. */
public final class Batches {
  private Batches() {}

  /** Does the work. If it fails short of an outage, halves the batch until the culprit is alone. */
  public static <T> void isolate(
      List<T> batch, Consumer<List<T>> work, BiConsumer<List<T>, Throwable> fail) {
    try {
      work.accept(batch);
    } catch (RuntimeException | Error failure) {
      if (failure instanceof OutageException || batch.size() == 1) {
        fail.accept(batch, failure);
      } else {
        isolate(batch.subList(0, batch.size() / 2), work, fail);
        isolate(batch.subList(batch.size() / 2, batch.size()), work, fail);
      }
    }
  }
}
