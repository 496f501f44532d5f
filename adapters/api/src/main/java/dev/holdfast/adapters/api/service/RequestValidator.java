package dev.holdfast.adapters.api.service;

import com.google.rpc.BadRequest;
import dev.holdfast.domain.Kinds;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.RecordName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads a request's fields into domain values, and collects all that is wrong with them. The values
 * can be had once {@link #check} has passed.
 */
final class RequestValidator {
  /** A status has room for about this many, and finding more would only take time. */
  private static final int MAX_VIOLATIONS = 100;

  private final String prefix;
  private final List<BadRequest.FieldViolation> violations;

  RequestValidator() {
    this("", new ArrayList<>());
  }

  private RequestValidator(String prefix, List<BadRequest.FieldViolation> violations) {
    this.prefix = prefix;
    this.violations = violations;
  }

  /** The part of this form for a nested message. */
  RequestValidator in(String field) {
    return new RequestValidator(prefix + field + ".", violations);
  }

  <T> Supplier<T> read(String field, Supplier<T> reader) {
    try {
      T value = reader.get();
      return () -> value;
    } catch (InvalidValueException e) {
      return reject(field, e.problem());
    }
  }

  /** Reads a text field in which empty stands for absent. */
  <T> Supplier<Optional<T>> optional(String field, String text, Function<String, T> reader) {
    return read(field, () -> text.isEmpty() ? Optional.empty() : Optional.of(reader.apply(text)));
  }

  /** Reads a repeated field. One that is too long is refused unread. */
  <I, T> Supplier<List<T>> each(
      String field, List<I> items, int limit, BiFunction<String, I, Supplier<T>> reader) {
    if (items.size() > limit) {
      return reject(field, "must have at most " + limit + " items");
    }
    List<Supplier<T>> values = new ArrayList<>();
    for (I item : items) {
      values.add(reader.apply(field + "[" + values.size() + "]", item));
    }
    return () -> values.stream().map(Supplier::get).toList();
  }

  Supplier<RecordName> anyName(String field, String name) {
    return read(field, () -> Kinds.parse(name));
  }

  void attempt(String field, Runnable reading) {
    try {
      reading.run();
    } catch (InvalidValueException e) {
      require(false, field, e.problem());
    }
  }

  void require(boolean holds, String field, String problem) {
    if (!holds) {
      var unused = reject(field, problem);
    }
  }

  <T> Supplier<T> reject(String field, String problem) {
    if (violations.size() < MAX_VIOLATIONS) {
      violations.add(
          BadRequest.FieldViolation.newBuilder()
              .setField(prefix + field)
              .setDescription(problem)
              .build());
    }
    return () -> {
      throw new IllegalStateException("the form was not checked");
    };
  }

  /** Refuses the request if any field is bad. */
  void check() {
    if (!violations.isEmpty()) {
      throw Errors.invalid("INVALID_FIELD", violations);
    }
  }
}
