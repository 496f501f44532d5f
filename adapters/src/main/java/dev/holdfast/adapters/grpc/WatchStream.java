package dev.holdfast.adapters.grpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.application.history.Watcher;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.domain.commit.JournalEntry;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.v1.WatchResponse;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Watch call, as the feed sees it. */
final class WatchStream implements Watcher {
  private static final byte[] CURSOR = "cursor".getBytes(UTF_8);

  private final Exchanges exchanges;
  private final ServerCallStreamObserver<WatchResponse> stream;

  WatchStream(Exchanges exchanges, ServerCallStreamObserver<WatchResponse> stream) {
    this.exchanges = exchanges;
    this.stream = stream;
  }

  static Cursor cursor(String text) {
    String[] parts =
        Opaque.open(text, CURSOR)
            .orElseThrow(() -> new InvalidValueException("must be one that Watch gave"))
            .split(" ", -1);
    return new Cursor(
        Long.parseLong(parts[0]), Long.parseLong(parts[1]), Integer.parseInt(parts[2]));
  }

  private static String text(Cursor cursor) {
    return Opaque.seal(cursor.position() + " " + cursor.stamp() + " " + cursor.entry(), CURSOR);
  }

  @Override
  public boolean isReady() {
    return stream.isReady();
  }

  @Override
  public void send(List<JournalEntry> events, @Nullable Cursor cursor) {
    WatchResponse.Builder message = WatchResponse.newBuilder();
    events.forEach(event -> message.addEvents(Replies.event(event)));
    stream.onNext(message.setCursor(cursor == null ? "" : text(cursor)).build());
  }

  @Override
  public void expire() {
    fail(
        Errors.precondition(
            "CURSOR_EXPIRED",
            "cursor",
            "The database no longer has this cursor's place, as after a restore from a backup."
                + " Watch without a cursor, and list the records again."));
  }

  @Override
  public void fail(Throwable failure) {
    stream.onError(exchanges.translate(failure, true).toGrpc());
  }
}
