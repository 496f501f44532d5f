package dev.holdfast.adapters.postgres.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A look-up of many keys whose rows may be large. The driver holds a whole result in memory, so the
 * first statement gives only the size of a large row, and further ones fetch a few such at a time.
 */
public final class PiecewiseRead<K, V> {
  private static final int PIECE_BYTES = 2 << 20;

  private final Session session;
  private final Function<Collection<K>, Sql> lookUp;
  private final Function<ResultRow, K> key;
  private final Function<ResultRow, V> value;
  private final Map<K, V> found = new HashMap<>();
  private final Map<K, Long> leftOut = new HashMap<>();
  private long bytes;

  /**
   * The look-up's rows have a {@code size}, and {@code fields} unless that is above {@code
   * largest}.
   */
  public PiecewiseRead(
      Session session,
      Function<Collection<K>, Sql> lookUp,
      Function<ResultRow, K> key,
      Function<ResultRow, V> value) {
    this.session = session;
    this.lookUp = lookUp;
    this.key = key;
    this.value = value;
  }

  public static int largestOf(int rows) {
    return PIECE_BYTES / Math.max(1, rows);
  }

  public PiecewiseRead<K, V> start(Set<K> keys) {
    session.run(lookUp.apply(keys).with("largest", largestOf(keys.size())), this::add);
    return this;
  }

  public void add(ResultRow row) {
    bytes += row.number("size");
    if (row.optionalText("fields") == null) {
      leftOut.put(key.apply(row), row.number("size"));
    } else {
      keep(row);
    }
  }

  /** Of all the rows, also those that are still to be fetched. */
  public long bytes() {
    return bytes;
  }

  public boolean isFinished() {
    return leftOut.isEmpty();
  }

  public Map<K, V> finish() {
    if (!isFinished()) {
      int perPiece = (int) Math.max(1, PIECE_BYTES / Collections.max(leftOut.values()));
      for (List<K> piece : Iterables.partition(leftOut.keySet(), perPiece)) {
        session.run(lookUp.apply(piece).with("largest", Integer.MAX_VALUE), this::keep);
      }
    }
    return found;
  }

  private void keep(ResultRow row) {
    V kept = row.as(value);
    found.put(key.apply(row), kept);
    session.keep(requireNonNull(row.optionalText("fields")));
  }
}
