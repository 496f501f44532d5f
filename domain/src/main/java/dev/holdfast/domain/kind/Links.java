package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.RecordName;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What was worked out from a record's fields when it was last saved, and what others add to it. A
 * save stores the difference to what should be, so a new index or total can be built record by
 * record while others write.
 *
 * @param keys its entries in the indexes
 * @param shares what it adds to other records' totals
 * @param totals the sums of other records' shares in it. None is zero
 */
public record Links(
    Set<IndexKey> keys, Map<Share, BigDecimal> shares, Map<Sum, BigDecimal> totals) {
  public static final Links NONE = new Links(Set.of(), Map.of(), Map.of());

  /** One total in one currency. */
  public record Sum(UUID total, String currency) {}

  /** One record's total in one currency. */
  public record Share(RecordName owner, Sum sum) {}

  public Links plus(Sum sum, BigDecimal amount) {
    Map<Sum, BigDecimal> next = new HashMap<>(totals);
    next.merge(sum, amount, BigDecimal::add);
    next.values().removeIf(value -> value.signum() == 0);
    return new Links(keys, shares, next);
  }

  /** The total's amount in each currency. */
  public Map<String, BigDecimal> amountsOf(UUID total) {
    Map<String, BigDecimal> amounts = new TreeMap<>();
    totals.forEach(
        (sum, amount) -> {
          if (sum.total().equals(total)) {
            amounts.put(sum.currency(), amount);
          }
        });
    return amounts;
  }
}
