package dev.holdfast.application.feed;

import static dev.holdfast.application.Writes.customer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.concurrent.FairShare;
import dev.holdfast.application.port.WatchFilter;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  @ParameterizedTest
  @CsvSource({"1000, 3", "0, 0"})
  void theSameRecordsAreWantedWhetherOrNotTheNamesAreKept(int memory, int kept) {
    WatchFilter filter =
        new WatchFilter(Set.of("customers/xAa", "customers/x", "customers/xz"), Set.of());

    Selection selection = Selection.within(new FairShare(memory).portionFor("ann"), filter);

    assertThat(selection.toRead().names()).hasSize(kept);
    assertThat(selection.wanted().and(selection.toRead()::covers))
        .accepts(customer("xAa"), customer("x"), customer("xz"));
    // "BB" has the hash code of "Aa".
    assertThat(selection.wanted()).rejects(customer("xBB"), customer("xA"), customer("y"));
    assertThat(selection.toRead().covers(customer("y"))).isFalse();
  }
}
