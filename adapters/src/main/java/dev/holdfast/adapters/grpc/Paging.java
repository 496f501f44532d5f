package dev.holdfast.adapters.grpc;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Page sizes and tokens. A token is good only for the list that gave it. */
final class Paging {
  private static final int DEFAULT_SIZE = 100;
  private static final int MAX_SIZE = 1_000;

  private final Message request;
  private final long size;
  private final Supplier<Optional<String>> after;

  Paging(Message request, Form form) {
    this.request = request;
    size = Conventions.number(request, "page_size");
    form.require(size >= 0, "page_size", "must not be negative");
    after =
        form.optional(
            "page_token",
            Conventions.text(request, "page_token"),
            token ->
                Opaque.open(token, list())
                    .orElseThrow(
                        () ->
                            new InvalidValueException(
                                "must be a next_page_token of this list, with the same filters")));
  }

  Page.Request request() {
    return new Page.Request(
        size == 0 ? DEFAULT_SIZE : (int) Math.min(size, MAX_SIZE), after.get().orElse(null));
  }

  <T, M, R> R reply(Page<T> page, Function<T, M> item, BiFunction<List<M>, String, R> response) {
    return response.apply(
        page.items().stream().map(item).toList(),
        page.next() == null ? "" : Opaque.seal(page.next(), list()));
  }

  /** What makes this list the same list on its next page. */
  private byte[] list() {
    Message.Builder filters = request.toBuilder();
    Conventions.set(filters, "page_size", 0);
    Conventions.set(filters, "page_token", "");
    return Any.pack(filters.build()).toByteArray();
  }
}
