package dev.holdfast.client;

import com.google.common.collect.AbstractIterator;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WatchResponse;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Changes to records and reservations, each exactly once, also across lost connections, restarts
 * and expired tokens.
 *
 * <p>Each response holds whole commits and the cursor after them; a heartbeat holds only a cursor.
 * Iterate on one thread. The iteration blocks for the next response, ends when any thread closes
 * the watch or its client, and throws {@link CursorExpiredException} if it would miss a change.
 */
public final class Watch implements Iterable<WatchResponse>, AutoCloseable {
  /** About 7 minutes of outage. After that the caller should hear of it. */
  private static final int MAX_FAILURES = 200;

  private final HoldfastClient client;
  private volatile WatchRequest request;
  private @Nullable BlockingClientCall<?, WatchResponse> call;
  private @Nullable WatchResponse first;
  private volatile boolean closed;

  Watch(HoldfastClient client, WatchRequest request) {
    this.client = client;
    this.request = request;
    // Waits for the first cursor, without which a reconnect could miss changes.
    this.first = receive(client.sender().attempts());
  }

  /** Where a new watch would go on after the responses handed out so far. */
  public String cursor() {
    return request.getCursor();
  }

  /** Goes on from where the last iteration stopped. */
  @Override
  public Iterator<WatchResponse> iterator() {
    return new AbstractIterator<>() {
      @Override
      protected @Nullable WatchResponse computeNext() {
        WatchResponse next = first == null ? receive(MAX_FAILURES) : first;
        first = null;
        return next == null ? endOfData() : next;
      }
    };
  }

  @Override
  public synchronized void close() {
    closed = true;
    hangUp();
  }

  /** The next response, or null once the watch is closed. */
  private @Nullable WatchResponse receive(int maxFailures) {
    int refusedTokens = 0;
    for (int failures = 1; ; failures++) {
      BlockingClientCall<?, WatchResponse> stream = connect();
      if (stream == null) {
        return null;
      }
      try {
        WatchResponse response = readToCursor(stream);
        request = request.toBuilder().clearFromStart().setCursor(response.getCursor()).build();
        return response;
      } catch (StatusException e) {
        hangUp();
        HoldfastException error = HoldfastException.of(e);
        // A proxy's reset ends a good stream too, so any error but a verdict gets one new try. An
        // expired token gets a few, since its supplier may take a moment to have the next.
        boolean passes =
            error.reason() == Reason.TOKEN_INVALID
                ? ++refusedTokens < Math.max(2, client.sender().attempts())
                : error.code() == Status.Code.UNAVAILABLE || (failures == 1 && !error.isVerdict());
        if (!isClosed()
            && !(passes
                && failures < maxFailures
                && Backoff.sleep(Backoff.OUTAGE.after(failures)))) {
          throw error;
        }
      }
    }
  }

  /** Part of a commit is held back, because after a break the whole of it comes again. */
  private static WatchResponse readToCursor(BlockingClientCall<?, WatchResponse> stream)
      throws StatusException {
    WatchResponse.Builder whole = WatchResponse.newBuilder();
    try {
      while (whole.getCursor().isEmpty()) {
        WatchResponse part = stream.read();
        if (part == null) {
          throw Status.UNAVAILABLE.withDescription("The service ended the watch.").asException();
        }
        whole.mergeFrom(part);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Status.CANCELLED.withDescription("Thread interrupted").withCause(e).asException();
    }
    return whole.build();
  }

  private synchronized @Nullable BlockingClientCall<?, WatchResponse> connect() {
    if (call == null && !isClosed()) {
      call = HistoryServiceGrpc.newBlockingV2Stub(client.channel()).watch(request);
    }
    return call;
  }

  private boolean isClosed() {
    return closed || client.isClosed();
  }

  private synchronized void hangUp() {
    if (call != null) {
      call.cancel("The watch was closed.", null);
      call = null;
    }
  }
}
