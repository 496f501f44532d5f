package dev.holdfast.domain.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each letter is an item's key. */
class KeyOrderTest {
  @ParameterizedTest
  @CsvSource({
    "ab,c,abc",
    "ab,ac,abc",
    "ab,ca,cab",
    "ab,acb,acb",
    "abc,ca,cba",
    "abc,b,abc",
    "'',ba,ba"
  })
  void anUpdateMovesNoItemThatItDoesNotName(String stored, String given, String expected) {
    assertThat(order(setting(given).build().applyTo(list(stored)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "'',t,y,ty",
    "ab,abt,aby,abty",
    "ab,tab,ayb,tayb",
    "abc,ac,abyc,ayc",
    "abc,ac,aybc,ayc",
    "abc,cba,abcy,cbay",
    "abc,abct,cba,cbat",
    "ab,b,a,''",
    "abc,bac,acb,conflict",
    "ab,a,a,conflict",
    "a,ax,ax,conflict"
  })
  void aMergeKeepsBothSidesItemsInOrder(String base, String theirs, String yours, String expected) {
    Merge merge = new Merge(list(base), list(theirs), list(yours));

    assertThat(
            merge.result(path -> path, Set.of("list")).map(KeyOrderTest::order).orElse("conflict"))
        .isEqualTo(expected);
  }

  private static Patch.Builder setting(String letters) {
    List<String> keys = letters.chars().mapToObj(Character::toString).toList();
    Patch.Builder patch = Patch.builder().order("list", keys);
    keys.forEach(key -> patch.set("list." + key, "{}"));
    return patch;
  }

  private static Fields list(String letters) {
    return setting(letters).build().applyTo(Fields.EMPTY);
  }

  private static String order(Fields fields) {
    List<String> keys = KeyOrder.of(fields.get("list"));
    assertThat(keys).containsExactlyInAnyOrderElementsOf(fields.entriesOf("list").keySet());
    return String.join("", keys);
  }
}
