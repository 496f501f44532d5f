package dev.holdfast.bootstrap.contract;

import dev.holdfast.v1.Event;
import dev.holdfast.v1.WatchResponse;
import io.grpc.Context;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** A Watch call that has had its first message. It takes no more than the test asks for. */
final class Watching implements AutoCloseable {
  private final Context.CancellableContext call = Context.current().withCancellation();
  private final Iterator<WatchResponse> messages;
  private final List<Event> unread = new ArrayList<>();
  final WatchResponse first;

  Watching(Supplier<Iterator<WatchResponse>> open) {
    Context before = call.attach();
    try {
      messages = open.get();
    } finally {
      call.detach(before);
    }
    first = messages.next();
    unread.addAll(first.getEventsList());
  }

  WatchResponse nextMessage() {
    return messages.next();
  }

  List<Event> take(int count) {
    while (unread.size() < count) {
      unread.addAll(messages.next().getEventsList());
    }
    List<Event> taken = List.copyOf(unread.subList(0, count));
    unread.subList(0, count).clear();
    return taken;
  }

  @Override
  public void close() {
    call.close();
  }
}
