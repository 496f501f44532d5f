package dev.holdfast.application.port;

import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.RequestId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The site's declarations. Each step of applying one adds a generation, which every commit reads.
 */
public interface DeclarationPort {
  /** The number of the latest generation, or 0 if nothing was ever declared. */
  long latestNumber();

  Generation latest();

  Optional<Declaration> withVersion(long version);

  Optional<Declaration> appliedBy(RequestId request);

  /**
   * Adds a generation, and returns its number once every transaction that saves by an older one has
   * ended. It returns nothing if another was added after the given one.
   *
   * @param kinds those in force from then on, for their SQL views
   */
  OptionalLong publish(long after, Declaration inForce, byte @Nullable [] coming, List<Kind> kinds);

  /** Returns once every transaction that saves by an older generation than this has ended. */
  void awaitOlder(long generation);

  /** The files of one version, and who applied them. */
  @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes them.
  record Declaration(
      long version,
      byte[] files,
      Operator operator,
      String requestId,
      String comment,
      Instant time) {
    public static final Declaration NONE =
        new Declaration(0, new byte[0], Origin.job("").operator(), "", "", Instant.EPOCH);
  }

  /**
   * What saves go by.
   *
   * @param coming the files whose indexes and totals are being built, if any
   */
  @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes them.
  record Generation(long number, Declaration inForce, byte @Nullable [] coming) {}
}
