package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.message.MessageCatalog;
import dev.holdfast.adapters.api.message.Paging;
import dev.holdfast.adapters.api.message.RequestValidator;
import dev.holdfast.adapters.api.transport.GrpcServer;
import dev.holdfast.application.access.InvalidRequestException;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.v1.BatchGetRecordsRequest;
import dev.holdfast.v1.BatchGetRecordsResponse;
import dev.holdfast.v1.GetRecordRequest;
import dev.holdfast.v1.ListRecordsRequest;
import dev.holdfast.v1.ListRecordsResponse;
import dev.holdfast.v1.Record;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** RecordService's methods that only read. */
record RecordReads(MessageCatalog catalog, RecordQueries records) {
  private static final Paging<ListRecordsResponse> PAGES =
      Paging.of(ListRecordsRequest.getDescriptor(), ListRecordsResponse.getDefaultInstance());

  CompletableFuture<Record> get(
      Permit.ToRead permit, GetRecordRequest request, RequestValidator validator) {
    var name = catalog.name("name", request.getName(), validator);
    return records.get(permit, name.get(), request.getShowDeleted()).thenApply(catalog::record);
  }

  CompletableFuture<ListRecordsResponse> list(
      Permit.ToRead permit, ListRecordsRequest request, RequestValidator validator) {
    var collection =
        validator.read(
            "collection",
            () ->
                catalog
                    .kinds()
                    .kindIn(request.getCollection())
                    .checkCollection(request.getCollection()));
    // A page token is bound to its request's bytes, in which a map's order would vary.
    var sorted =
        request.toBuilder().clearWhere().putAllWhere(new TreeMap<>(request.getWhereMap())).build();
    var page = PAGES.read(sorted, validator);
    return records
        .listWhere(
            permit, collection.get(), request.getWhereMap(), request.getShowDeleted(), page.get())
        .thenApply(found -> PAGES.reply(sorted, found, catalog::record));
  }

  CompletableFuture<BatchGetRecordsResponse> batchGet(
      Permit.ToRead permit, BatchGetRecordsRequest request, RequestValidator validator) {
    List<RecordName> names =
        validator
            .each(
                RecordQueries.NAMES,
                request.getNamesList(),
                (field, name) -> catalog.name(field, name, validator))
            .get();
    return records.getAll(permit, names).thenApply(found -> inOrder(names, found));
  }

  private BatchGetRecordsResponse inOrder(
      List<RecordName> names, Map<RecordName, RecordView> found) {
    BatchGetRecordsResponse.Builder response = BatchGetRecordsResponse.newBuilder();
    for (RecordName name : names) {
      RecordView record = found.get(name);
      if (record == null) {
        response.addMissing(name.value());
      } else {
        response.addRecords(catalog.record(record));
      }
    }
    BatchGetRecordsResponse reply = response.build();
    if (reply.getSerializedSize() > GrpcServer.MAX_MESSAGE_BYTES) {
      throw new InvalidRequestException(
          "names", "must be fewer: their records take more than the 4 MiB of a message");
    }
    return reply;
  }
}
