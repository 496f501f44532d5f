package dev.holdfast.adapters.api.service;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import dev.holdfast.application.port.DamagedRecordException;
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

  static final String NOT_A_TOKEN = "must be a next_page_token of this list, with the same filters";

  private final GrpcCalls calls;
  private final Message request;
  private final long size;
  private final Supplier<Optional<String>> after;

  Paging(GrpcCalls calls, Message request, RequestValidator validator) {
    this.calls = calls;
    this.request = request;
    size = ProtoFields.number(request, "page_size");
    validator.require(size >= 0, "page_size", "must not be negative");
    after =
        validator.optional(
            "page_token",
            ProtoFields.text(request, "page_token"),
            token ->
                PageTokens.open(token, list())
                    .filter(place -> place.indexOf(0) < 0)
                    .orElseThrow(() -> new InvalidValueException(NOT_A_TOKEN)));
  }

  Page.Request request() {
    return new Page.Request(
        size == 0 ? DEFAULT_SIZE : (int) Math.min(size, MAX_SIZE), after.get().orElse(null));
  }

  <T, M, R extends Message> R reply(
      Page<T> page, Function<T, M> item, BiFunction<List<M>, String, R> response) {
    R reply =
        response.apply(
            page.items().stream().map(item).toList(),
            page.next() == null ? "" : PageTokens.seal(page.next(), list()));
    if (page.damaged().isEmpty()) {
      return reply;
    }
    page.damaged().forEach(calls::report);
    Message.Builder named = reply.toBuilder();
    ProtoFields.set(
        named,
        "damaged",
        page.damaged().stream().map(DamagedRecordException::name).distinct().toList());
    @SuppressWarnings("unchecked") // A message's builder builds its own class.
    R built = (R) named.build();
    return built;
  }

  /** What makes this list the same list on its next page. */
  private byte[] list() {
    Message.Builder filters = request.toBuilder();
    ProtoFields.set(filters, "page_size", 0);
    ProtoFields.set(filters, "page_token", "");
    return Any.pack(filters.build()).toByteArray();
  }
}
