package dev.holdfast.adapters.postgres.sql;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Turns a list into one array for each column, for {@code unnest} to turn back into rows. */
public final class Columns<T> {
  private final List<T> rows;
  private final Map<String, Object> parameters;

  /** A column's value, which may be SQL's null. */
  public interface TextOf<T> {
    @Nullable String apply(T row);
  }

  public Columns(Collection<T> rows, Map<String, Object> parameters) {
    this.rows = List.copyOf(rows);
    this.parameters = parameters;
  }

  public static <T> Columns<T> of(Collection<T> rows) {
    return new Columns<>(rows, new HashMap<>());
  }

  public Columns<T> text(String column, TextOf<T> value) {
    @Nullable String[] values = new String[rows.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = value.apply(rows.get(row));
    }
    return with(column, new SqlArray(values));
  }

  public Columns<T> number(String column, ToLongFunction<T> value) {
    long[] values = new long[rows.size()];
    Arrays.setAll(values, row -> value.applyAsLong(rows.get(row)));
    return with(column, new SqlArray(values));
  }

  public Columns<T> flag(String column, Predicate<T> value) {
    boolean[] values = new boolean[rows.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = value.test(rows.get(row));
    }
    return with(column, new SqlArray(values));
  }

  public Columns<T> with(String parameter, Object value) {
    parameters.put(parameter, value);
    return this;
  }

  public Map<String, Object> parameters() {
    return parameters;
  }
}
