package dev.holdfast.adapters.api.message;

import com.google.protobuf.Any;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.application.port.DamagedRecordException;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.function.Function;
import java.util.function.Supplier;

/** One list method's pages. A token is good only for the list that gave it. */
public final class Paging<R extends Message> {
  private final FieldDescriptor size;
  private final FieldDescriptor token;
  private final R response;
  private final FieldDescriptor next;
  private final FieldDescriptor damaged;

  /** The items are the response's first field. */
  public Paging(ProtoFields request, R response) {
    size = request.required("page_size");
    token = request.required("page_token");
    this.response = response;
    ProtoFields reply = new ProtoFields(response.getDescriptorForType());
    next = reply.required("next_page_token");
    damaged = reply.required("damaged");
  }

  public static <R extends Message> Paging<R> of(Descriptor request, R response) {
    return new Paging<>(new ProtoFields(request), response);
  }

  public Supplier<Page.Request> read(Message request, RequestValidator validator) {
    var first =
        validator.read("page_size", () -> new Page.Request((Integer) request.getField(size), null));
    var after =
        validator.optional(
            "page_token",
            (String) request.getField(token),
            text ->
                PageTokens.open(text, list(request))
                    .filter(place -> place.indexOf(0) < 0)
                    .orElseThrow(() -> new InvalidValueException(Page.Request.NOT_A_PLACE)));
    return () -> new Page.Request(first.get().size(), after.get().orElse(null));
  }

  @SuppressWarnings("unchecked") // A message's builder builds its own class.
  public <T> R reply(Message request, Page<T> page, Function<T, Message> item) {

    return (R)
        response
            .newBuilderForType()
            .setField(
                response.getDescriptorForType().findFieldByNumber(1),
                page.items().stream().map(item).toList())
            .setField(
                damaged,
                page.damaged().stream().map(DamagedRecordException::name).distinct().toList())
            .setField(next, page.next() == null ? "" : PageTokens.seal(page.next(), list(request)))
            .build();
  }

  /** What makes this list the same list on its next page. */
  private byte[] list(Message request) {
    return Any.pack(request.toBuilder().clearField(size).clearField(token).build()).toByteArray();
  }
}
