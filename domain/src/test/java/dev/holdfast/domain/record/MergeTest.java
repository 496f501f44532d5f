package dev.holdfast.domain.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.decision.PolicyFixture;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.order.Order;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static final List<String> KEYS = List.of("a", "b", "c", "d", "e", "f");
  private static final Fields ADA =
      Patch.builder().set("display_name", "Ada").build().applyTo(Fields.EMPTY);

  @Test
  void twoRaisesToOneLimitAreNotOneRaise() {
    Fields raised = Patch.builder().set("credit_limit", "200.00 USD").build().applyTo(ADA);

    assertThat(
            Customer.KIND.merge(
                new Merge(ADA, raised, raised), PolicyFixture.origin("ada").actor(), new Budget()))
        .isEmpty();
  }

  @Test
  void anOrdersTotalAndStatusAreOneField() {
    Fields base =
        Patch.builder()
            .set("customer", "customers/7")
            .set("payment_status", "PENDING")
            .build()
            .applyTo(Fields.EMPTY);
    Fields repriced = Patch.builder().set("total", "597.00 USD").build().applyTo(base);
    Fields authorized = Patch.builder().set("payment_status", "AUTHORIZED").build().applyTo(base);

    assertThat(
            Order.KIND.merge(
                new Merge(base, repriced, authorized),
                PolicyFixture.origin("ada").actor(),
                new Budget()))
        .isEmpty();
    assertThat(
            Order.KIND.merge(
                new Merge(base, authorized, repriced),
                PolicyFixture.origin("ada").actor(),
                new Budget()))
        .isEmpty();
  }

  @Test
  void aMergeNeverLosesAChangeAndNeverBreaksARule() {
    Random random = new Random(20270102);
    Map<String, Integer> seen = new TreeMap<>();
    for (int round = 0; round < 3_000; round++) {
      Fields base = edit(ADA, random);
      Fields theirs = edit(base, random);
      Fields yours = edit(base, random);
      Map<String, String> both = new HashMap<>(attributes(base));
      boolean meet = false;
      for (String key : KEYS) {
        boolean theyChanged =
            !Objects.equals(attributes(base).get(key), attributes(theirs).get(key));
        boolean youChanged = !Objects.equals(attributes(base).get(key), attributes(yours).get(key));
        meet |= theyChanged && youChanged;
        both.compute(key, (k, old) -> attributes(youChanged ? yours : theirs).get(k));
      }
      boolean tooLarge =
          both.values().stream().mapToInt(value -> 1 + value.length()).sum() > 16 * 1024;

      Optional<Fields> merged =
          Customer.KIND.merge(
              new Merge(base, theirs, yours), PolicyFixture.origin("ada").actor(), new Budget());

      assertThat(merged.map(MergeTest::attributes))
          .as("round %d", round)
          .isEqualTo(meet || tooLarge ? Optional.empty() : Optional.of(both));
      seen.merge(meet ? "met" : tooLarge ? "too large" : "merged", 1, Integer::sum);
    }
    assertThat(seen).hasSize(3).allSatisfy((outcome, count) -> assertThat(count).isGreaterThan(50));
  }

  /** Sets or clears up to two keys. Three long values are more than a customer may have. */
  private static Fields edit(Fields fields, Random random) {
    Patch.Builder patch = Patch.builder();
    for (int change = random.nextInt(3); change > 0; change--) {
      String value =
          random.nextInt(4) == 0
              ? null
              : Integer.toString(random.nextInt(3)).repeat(random.nextBoolean() ? 6_000 : 5_500);
      patch.set("attributes." + KEYS.get(random.nextInt(KEYS.size())), value);
    }
    return patch.build().applyTo(fields);
  }

  private static Map<String, String> attributes(Fields fields) {
    return Customer.of(fields).attributes().values();
  }
}
