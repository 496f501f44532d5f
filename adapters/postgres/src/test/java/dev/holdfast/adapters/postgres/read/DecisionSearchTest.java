package dev.holdfast.adapters.postgres.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.holdfast.adapters.postgres.TestStore;
import dev.holdfast.application.Writes;
import dev.holdfast.application.port.JournalPort;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.record.Operator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A filter without an index reads only so far for one page, and goes on in the next. */
class DecisionSearchTest {
  private static final List<Long> BOBS_VERSIONS = List.of(20L, 19L, 18L, 17L, 9L, 2L);

  @AutoClose private static final TestStore store = new TestStore();

  @BeforeAll
  static void saveTwentyVersions() {
    store.save(TestStore.create("ada"));
    for (long seen = 1; seen < 20; seen++) {
      store.save(TestStore.change(BOBS_VERSIONS.contains(seen + 1) ? "bob" : "alice", "ada", seen));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyMatchComesOnceWhateverTheReachAndThePageSize(boolean ofOneRecord) {
    for (int reach : List.of(1, 2, 3, 4, 5, 19, 20, 21)) {
      for (int size : List.of(1, 2, 3, 100)) {
        List<List<Long>> pages = pages(ofOneRecord, reach, size);

        assertThat(Iterables.concat(pages))
            .as("reach %d, size %d", reach, size)
            .containsExactlyElementsOf(BOBS_VERSIONS);
        assertThat(pages).allMatch(page -> page.size() <= size);
      }
    }
  }

  @Test
  void aPageThatRanOutOfReachMayBeEmptyAndYetNotTheLast() {
    assertThat(pages(false, 5, 100))
        .startsWith(List.of(20L, 19L, 18L, 17L), List.of(), List.of(9L), List.of(2L));
  }

  private static List<List<Long>> pages(boolean ofOneRecord, int reach, int size) {
    JournalPort journal = new PostgresJournal(store.database, TestStore.READER, reach);
    var bobs =
        new JournalPort.DecisionQuery(
            ofOneRecord ? Writes.customer("ada") : null,
            null,
            new Operator("bob"),
            null,
            null,
            null,
            null,
            null);
    List<List<Long>> pages = new ArrayList<>();
    String after = null;
    do {
      Page<Decision> page = journal.decisions(bobs, new Page.Request(size, after));
      pages.add(page.items().stream().map(decision -> decision.newVersion().number()).toList());
      after = page.next();
      assertThat(pages).as("each page reads on").hasSizeLessThanOrEqualTo(21);
    } while (after != null);
    return pages;
  }
}
