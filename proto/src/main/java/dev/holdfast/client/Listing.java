package dev.holdfast.client;

import com.google.common.collect.Streams;
import com.google.protobuf.Message;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A list of any length, read a page at a time as it is iterated. Each iteration starts afresh. If
 * the service left out a damaged record, the iteration throws once it has given all the others.
 */
public final class Listing<T> implements Iterable<T> {
  private static final int NAMED = 10;

  private record Page<T>(List<T> items, List<?> damaged, String nextToken) {}

  private final String firstToken;
  private final Function<String, Page<T>> pages;

  private Listing(String firstToken, Function<String, Page<T>> pages) {
    this.firstToken = firstToken;
    this.pages = pages;
  }

  @SuppressWarnings("unchecked") // A message's builder builds the message's own type.
  static <Q extends Message, R extends Message, T> Listing<T> of(
      Q request, Function<Q, R> list, Function<R, List<T>> items) {
    return new Listing<>(
        (String) MessageFields.get(request, "page_token"),
        token -> {
          R page =
              list.apply((Q) MessageFields.set(request.toBuilder(), "page_token", token).build());
          return new Page<>(
              items.apply(page),
              (List<?>) MessageFields.get(page, "damaged"),
              (String) MessageFields.get(page, "next_page_token"));
        });
  }

  <U> Listing<U> map(Function<T, U> convert) {
    return new Listing<>(
        firstToken,
        pages.andThen(
            page ->
                new Page<>(
                    page.items().stream().map(convert).toList(),
                    page.damaged(),
                    page.nextToken())));
  }

  public Stream<T> stream() {
    return Streams.stream(this);
  }

  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      private Iterator<T> items = Collections.emptyIterator();
      private String token = firstToken;
      private boolean lastPage;
      private final List<Object> damaged = new ArrayList<>();

      @Override
      public boolean hasNext() {
        // A page may be empty without being the last.
        while (!items.hasNext() && !lastPage) {
          Page<T> page = pages.apply(token);
          items = page.items().iterator();
          token = page.nextToken();
          lastPage = token.isEmpty();
          page.damaged().stream().limit(NAMED - damaged.size()).forEach(damaged::add);
        }
        if (!items.hasNext() && !damaged.isEmpty()) {
          throw HoldfastException.of(
              Status.INTERNAL
                  .withDescription(
                      "The list lacks records that cannot be read, such as "
                          + damaged
                          + ". Run holdfast verify.")
                  .asException());
        }
        return items.hasNext();
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return items.next();
      }
    };
  }
}
