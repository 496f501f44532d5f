package dev.holdfast.bootstrap.faults;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * What the operators asked for and what they were told. A save puts its own request id into one of
 * a customer's attributes, as a mark, so every stored value names the request that wrote it.
 */
final class History {
  /** Of every reservation and renewal: the shortest that the service grants. */
  static final Duration TTL = Duration.ofSeconds(1);

  /** Only probes mark this attribute, so that a proxy can tell their commits from the rest. */
  static final String PROBE_KEY = "probe";

  /** The attributes that take marks, the probes' last. */
  static final List<String> KEYS = List.of("a", "b", "c", PROBE_KEY);

  /**
   * What a request does to one record.
   *
   * @param name empty to have one generated
   * @param seen the version that it is based on, or 0 to create
   * @param key an index into {@link #KEYS}
   * @param tenure whose token it shows, or null
   */
  record Change(String name, long seen, int key, boolean merge, Tenure tenure, boolean keep) {
    static Change create(String name) {
      return new Change(name, 0, 0, false, null, false);
    }

    static Change of(Read read, int key) {
      return new Change(read.name(), read.version(), key, false, null, false);
    }

    Change merging() {
      return new Change(name, seen, key, true, tenure, keep);
    }

    Change under(Tenure held, boolean keepIt) {
      return new Change(name, seen, key, merge, held, keepIt);
    }
  }

  /** A request for changes. It is refused only if no attempt at it was left in doubt. */
  record Write(List<Change> changes, boolean refused) {}

  record Acknowledgement(String request, String name, long version) {}

  /** A record as it was returned. The floor is its highest version acknowledged beforehand. */
  record Read(String name, long floor, long version, List<String> marks) {}

  /** A reservation as its holder knows it. */
  static final class Tenure {
    final String request;
    final String name;
    final long fence;
    final String token;

    /** Each expiry that the grant or a renewal promised. */
    final List<Instant> expiries = new CopyOnWriteArrayList<>();

    volatile boolean renewalInDoubt;
    volatile boolean releaseAsked;

    Tenure(String request, String name, long fence, String token, Instant expiry) {
      this.request = request;
      this.name = name;
      this.fence = fence;
      this.token = token;
      expiries.add(expiry);
    }
  }

  final Map<String, Write> writes = new ConcurrentHashMap<>();
  final Map<String, Tenure> tenures = new ConcurrentHashMap<>();
  final Queue<Acknowledgement> acknowledgements = new ConcurrentLinkedQueue<>();
  final Queue<Read> reads = new ConcurrentLinkedQueue<>();

  /** Answers that the contract does not allow. */
  final Queue<String> surprises = new ConcurrentLinkedQueue<>();

  /** Requests by method. Each counts once, however often it was sent. */
  final Multiset<String> operations = ConcurrentHashMultiset.create();

  /** Failed attempts by reason. */
  final Multiset<String> errors = ConcurrentHashMultiset.create();

  private final Map<String, Long> acknowledged = new ConcurrentHashMap<>();

  void acknowledge(Acknowledgement acknowledgement) {
    acknowledgements.add(acknowledgement);
    acknowledged.merge(acknowledgement.name(), acknowledgement.version(), Math::max);
  }

  long floorOf(String name) {
    return acknowledged.getOrDefault(name, 0L);
  }

  /** Interned, because a long run meets each mark many times. */
  static List<String> marksIn(Map<String, String> attributes) {
    return KEYS.stream().map(key -> attributes.getOrDefault(key, "").intern()).toList();
  }
}
