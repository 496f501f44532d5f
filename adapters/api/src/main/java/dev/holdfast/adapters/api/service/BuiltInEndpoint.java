package dev.holdfast.adapters.api.service;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Message;
import dev.holdfast.adapters.api.message.KindMessages;
import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.adapters.api.message.Paging;
import dev.holdfast.adapters.api.message.ProtoFields;
import dev.holdfast.adapters.api.message.RequestValidator;
import dev.holdfast.adapters.api.message.WriteReader;
import dev.holdfast.adapters.api.service.ServiceBuilder.Unary;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.optimistic.OptimisticEditing;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.SearchKeys;
import io.grpc.BindableService;
import io.grpc.MethodDescriptor;
import io.grpc.ServiceDescriptor;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The services that are each for their own kinds: CustomerService and OrderService. */
record BuiltInEndpoint(
    MessageCatalog catalog, Failures failures, OptimisticEditing editing, RecordQueries records) {

  /** Each method's name says what it does, and to which kind. */
  BindableService bind(ServiceDescriptor descriptor) {
    ServiceBuilder service = new ServiceBuilder(descriptor, failures);
    for (MethodDescriptor<?, ?> any : descriptor.getMethods()) {
      @SuppressWarnings("unchecked") // All are protobuf messages.
      var method = (MethodDescriptor<Message, Message>) any;
      Descriptor type = prototype(method.getRequestMarshaller()).getDescriptorForType();
      KindMessages kind = MessageCatalog.ofRequest(type);
      switch (ProtoFields.verbOf(type)) {
        case "Get" -> service.unary(method, Permit.ToRead::new, get(kind, new ProtoFields(type)));
        case "List" ->
            service.unary(
                method,
                Permit.ToRead::new,
                list(kind, new ProtoFields(type), prototype(method.getResponseMarshaller())));
        default ->
            service.unary(method, Permit.ToWrite::new, write(kind, new WriteReader(catalog, type)));
      }
    }
    return service.build();
  }

  private Unary<Permit.ToWrite, Message, Message> write(KindMessages kind, WriteReader reader) {
    return (permit, request, validator) ->
        editing
            .save(permit, reader.alone(request, "", false))
            .thenApply(outcome -> kind.message(failures.refusals().orThrow(outcome).record()));
  }

  private Unary<Permit.ToRead, Message, Message> get(KindMessages kind, ProtoFields fields) {
    var given = fields.text("name");
    var showDeleted = fields.flag("show_deleted");
    fields.requireNoOther();
    return (permit, request, validator) -> {
      var name = validator.read("name", () -> kind.kind().name(given.apply(request)));
      return records.get(permit, name.get(), showDeleted.apply(request)).thenApply(kind::message);
    };
  }

  private Unary<Permit.ToRead, Message, Message> list(
      KindMessages kind, ProtoFields fields, Message response) {
    var parent = fields.text("parent");
    var showDeleted = fields.flag("show_deleted");
    var whole = filter(kind.kind(), false, fields);
    var start = filter(kind.kind(), true, fields);
    Paging<Message> paging = new Paging<>(fields, response);
    fields.requireNoOther();
    return (permit, request, validator) -> {
      var lookup = whole.apply(request, validator);
      var label = start.apply(request, validator);
      var collection =
          validator.read("parent", () -> kind.kind().collection(parent.apply(request)));
      var page = paging.read(request, validator);
      SearchKeys keys = new SearchKeys(lookup.get().orElse(null), label.get().orElse(null));
      return records
          .list(
              permit,
              new ReadPort.RecordQuery(collection.get(), keys, showDeleted.apply(request)),
              page.get())
          .thenApply(found -> paging.reply(request, found, kind::message));
    };
  }

  /** A filter has the name of the field that it searches, as in email and display_name_prefix. */
  private static BiFunction<Message, RequestValidator, Supplier<Optional<String>>> filter(
      Kind kind, boolean byPrefix, ProtoFields fields) {
    for (Field<?> field : kind.fields()) {
      Field.Search search = field.search();
      if (search != null && search.byPrefix() == byPrefix) {
        String name = field.path() + (byPrefix ? "_prefix" : "");
        var text = fields.text(name);
        return (request, validator) -> validator.optional(name, text.apply(request), search.key());
      }
    }
    return (request, validator) -> Optional::empty;
  }

  private static Message prototype(MethodDescriptor.Marshaller<Message> marshaller) {
    return requireNonNull(
        ((MethodDescriptor.PrototypeMarshaller<Message>) marshaller).getMessagePrototype());
  }
}
