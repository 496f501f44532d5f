package dev.holdfast.application.feed;

import static dev.holdfast.application.Outcomes.verdict;
import static dev.holdfast.application.Writes.newCustomer;
import static dev.holdfast.application.Writes.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.TestCall;
import dev.holdfast.application.Writes;
import dev.holdfast.application.access.Call;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.memory.MemoryStore;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.application.port.WatchFilter;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.write.Write;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FeedDispatcherTest {
  private final MemoryStore store = new MemoryStore();
  private final RecordingObserver observer = new RecordingObserver();
  private final Committer committer = new Committer(Writes.CATALOGS, store.writer, observer);
  private final FeedDispatcher dispatcher = new FeedDispatcher(store.feed, observer);

  /** Notes each message as its ids, with a full stop if it has a cursor. */
  private static final class RecordingWatcher implements Watcher {
    final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    volatile boolean ready = true;
    volatile int room = Integer.MAX_VALUE;
    volatile Cursor cursor;
    volatile RuntimeException fault;

    @Override
    public boolean isReady() {
      return ready;
    }

    @Override
    public int send(List<JournalEntry> events, Cursor place) {
      if (fault != null) {
        throw fault;
      }
      cursor = place;
      String ids =
          events.stream()
              .limit(room)
              .map(event -> event.decision().name().value().replace("customers/", ""))
              .collect(Collectors.joining());
      messages.add(place == null || events.size() > room ? ids : ids + ".");
      return Math.min(room, events.size());
    }

    @Override
    public void expire() {
      messages.add("expired");
    }

    @Override
    public void fail(Throwable failure) {
      messages.add(failure.getMessage());
    }

    void expect(String... expected) throws InterruptedException {
      for (String message : expected) {
        assertThat(messages.poll(4, TimeUnit.SECONDS)).isEqualTo(message);
      }
    }
  }

  @AfterEach
  void stop() {
    dispatcher.close();
    committer.close();
  }

  /** Each argument is one commit, which creates a customer for each of its letters. */
  private void commit(String... commits) {
    for (String letters : commits) {
      verdict(
          committer.submit(
              unit(letters.chars().mapToObj(id -> newCustomer((char) id)).toArray(Write[]::new)),
              Call.BACKGROUND));
    }
  }

  private RecordingWatcher watch(WatchFilter filter, Cursor after) {
    RecordingWatcher watcher = new RecordingWatcher();
    dispatcher.watch(new TestCall().toRead(), filter, after, watcher);
    return watcher;
  }

  @Test
  void aWatchStartsNowAndCarriesNoRefusals() throws InterruptedException {
    commit("a");
    RecordingWatcher watcher = watch(WatchFilter.EVERYTHING, null);
    watcher.expect(".");

    commit("a", "b");

    watcher.expect("b.");
  }

  @Test
  void aCommitIsSplitOnlyIfItIsLargerThanAMessage() throws InterruptedException {
    commit("abc", "def", "ghijklmnop", "q");

    watch(WatchFilter.EVERYTHING, Cursor.START).expect(".", "abc.", "def.", "ghij", "klmn", "opq.");
  }

  @Test
  void aWatcherWhoseEventsEndEarlyInALargeCommitStillGetsItsCursor() throws InterruptedException {
    RecordingWatcher all = watch(WatchFilter.EVERYTHING, null);
    RecordingWatcher one =
        watch(new WatchFilter(Set.of(Writes.customer("a").value()), Set.of()), null);
    all.expect(".");
    one.expect(".");

    commit("abcdefg");

    all.expect("abcd", "efg.");
    one.expect("a", ".");
  }

  @Test
  void aSlowWatcherIsSentNothingAndLaterCatchesUp() throws InterruptedException {
    RecordingWatcher slow = watch(WatchFilter.EVERYTHING, null);
    RecordingWatcher quick = watch(WatchFilter.EVERYTHING, null);
    slow.expect(".");
    quick.expect(".");
    slow.ready = false;

    for (String id : List.of("a", "b")) {
      commit(id);
      quick.expect(id + ".");
    }
    assertThat(slow.messages).isEmpty();
    slow.ready = true;

    slow.expect("ab.");
  }

  @Test
  void watchersWhoKeepUpShareOneReading() throws InterruptedException {
    List<RecordingWatcher> many =
        Stream.generate(() -> watch(WatchFilter.EVERYTHING, null)).limit(500).toList();
    for (RecordingWatcher watcher : many) {
      watcher.expect(".");
    }
    assertThatThrownBy(() -> watch(WatchFilter.EVERYTHING, null)).hasMessage("OVERLOADED");
    RecordingWatcher bystander = new RecordingWatcher();
    dispatcher.watch(new TestCall("bob").toRead(), WatchFilter.EVERYTHING, null, bystander);
    bystander.expect(".");

    commit("a");

    for (RecordingWatcher watcher : many) {
      watcher.expect("a.");
    }
    assertThat(store.feed.reads).hasValue(1);
  }

  @Test
  void aCursorOfAnotherHistoryExpiresLiveAndOnResuming() throws InterruptedException {
    commit("a");
    RecordingWatcher live = watch(WatchFilter.EVERYTHING, null);
    live.expect(".");

    store.feed.stamp = 2;

    live.expect("expired");
    watch(WatchFilter.EVERYTHING, live.cursor).expect("expired");
    watch(WatchFilter.EVERYTHING, Cursor.endOf(99, store.feed.stamp)).expect("expired");
  }

  @Test
  void aStretchThatCannotBeReadEndsOnlyTheWatchesThatNeedIt() throws InterruptedException {
    commit("a");
    RecordingWatcher live = watch(WatchFilter.EVERYTHING, null);
    live.expect(".");
    store.feed.onRead =
        after -> {
          if (after.equals(Cursor.START)) {
            throw new IllegalStateException("damaged");
          }
        };

    watch(WatchFilter.EVERYTHING, Cursor.START).expect("damaged");
    commit("b");

    live.expect("b.");
  }

  @Test
  void theFeedOutlivesAWatcherThatThrowsAsItIsEnded() throws InterruptedException {
    CountDownLatch thrown = new CountDownLatch(2);
    dispatcher.listen(
        Writes.customer("a"),
        left -> true,
        () -> {
          thrown.countDown();
          throw new IllegalStateException();
        });
    thrown.await();

    watch(WatchFilter.EVERYTHING, null).expect(".");
  }

  @Test
  void aWatcherWithLittleRoomGetsEachEventOnceAndNoCursorInMidCommit() throws InterruptedException {
    commit("abc", "def", "ghijklmnop", "q");
    RecordingWatcher tight = new RecordingWatcher();
    tight.room = 2;

    dispatcher.watch(new TestCall().toRead(), WatchFilter.EVERYTHING, Cursor.START, tight);

    tight.expect(".", "ab", "c.", "de", "f.", "gh", "ij", "kl", "mn", "op", "q.");
  }

  @Test
  void aShorterReadingGivesNoCursorFromBeforeWhatWasAlreadySent() throws InterruptedException {
    commit("a", "b", "c", "d");
    List<JournalEntry> events = store.journal();
    RecordingWatcher tight = new RecordingWatcher();
    tight.room = 2;
    var subscription =
        new Subscription(tight, Selection.of(WatchFilter.EVERYTHING), Cursor.START, ended -> {});

    subscription.deliver(new Delivery(events, Cursor.endOf(4, 1), true), 0);
    subscription.deliver(new Delivery(events.subList(0, 1), Cursor.endOf(1, 1), true), 0);
    subscription.deliver(new Delivery(events.subList(1, 4), Cursor.endOf(4, 1), true), 0);

    tight.expect(".", "ab", "cd.");
  }

  @Test
  void aWatcherThatThrowsEndsAlone() throws InterruptedException {
    List<RecordingWatcher> many =
        Stream.generate(() -> watch(WatchFilter.EVERYTHING, null)).limit(9).toList();
    for (RecordingWatcher watcher : many) {
      watcher.expect(".");
    }
    many.get(0).fault = new IllegalStateException("cannot render");

    commit("a");

    many.get(0).expect("cannot render");
    for (RecordingWatcher other : many.subList(1, many.size())) {
      other.expect("a.");
    }
  }

  @Test
  void aWatchEndsWithItsTokenEvenWhileItIsNotReading() throws InterruptedException {
    TestCall call = new TestCall();
    RecordingWatcher watcher = new RecordingWatcher();
    dispatcher.watch(call.toRead(), WatchFilter.EVERYTHING, null, watcher);
    watcher.expect(".");
    watcher.ready = false;

    call.endToken();

    watcher.expect("token ended");
  }

  @Test
  void aStoppingInstanceSendsItsWatchersAway() throws InterruptedException {
    RecordingWatcher watcher = watch(WatchFilter.EVERYTHING, null);
    watcher.expect(".");

    dispatcher.dismiss();

    watcher.expect("SHUTTING_DOWN");
  }
}
