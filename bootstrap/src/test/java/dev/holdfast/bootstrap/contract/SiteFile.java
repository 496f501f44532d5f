package dev.holdfast.bootstrap.contract;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Iterables;
import com.google.protobuf.Any;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import com.google.type.MoneyProto;
import dev.holdfast.adapters.cli.kinds.ProtoCompiler;
import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.TestServer;
import dev.holdfast.v1.ApplyKindsRequest;
import dev.holdfast.v1.ApplyKindsResponse;
import dev.holdfast.v1.CreateRecordRequest;
import dev.holdfast.v1.DeleteRecordRequest;
import dev.holdfast.v1.OptionsProto;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.UpdateRecordRequest;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A site's .proto file, with requests for its kinds. Tests give records in text format. */
final class SiteFile {
  private static final String HEAD =
      """
      syntax = "proto3";
      package site;
      import "google/type/money.proto";
      import "holdfast/v1/options.proto";
      """;

  private final FileDescriptorSet compiled;
  private final FileDescriptor file;

  SiteFile(String messages) {
    try {
      compiled = ProtoCompiler.compile("site.proto", HEAD + messages);
      file =
          FileDescriptor.buildFrom(
              Iterables.getLast(compiled.getFileList()),
              new FileDescriptor[] {MoneyProto.getDescriptor(), OptionsProto.getDescriptor()});
    } catch (IOException | DescriptorValidationException e) {
      throw new AssertionError(e);
    }
  }

  ApplyKindsResponse applyAt(TestServer server) {
    return new OperatorStubs(server.client("root", Scope.ADMIN))
        .kinds()
        .withDeadlineAfter(10, TimeUnit.MINUTES)
        .applyKinds(request().build());
  }

  ApplyKindsRequest.Builder request() {
    return ApplyKindsRequest.newBuilder().setFiles(compiled);
  }

  CreateRecordRequest.Builder create(String name, String fields) {
    int slash = name.lastIndexOf('/');
    return CreateRecordRequest.newBuilder()
        .setCollection(name.substring(0, slash))
        .setRecordId(name.substring(slash + 1))
        .setRecord(pack(message(name, fields)));
  }

  UpdateRecordRequest.Builder update(String name, long version, String fields) {
    return UpdateRecordRequest.newBuilder().setRecord(pack(message(name, version, fields)));
  }

  static DeleteRecordRequest.Builder delete(String name, long version) {
    return DeleteRecordRequest.newBuilder().setName(name).setVersion(version);
  }

  Message message(String name, long version, String fields) {
    return message(name, "name: '%s' version: %d %s".formatted(name, version, fields));
  }

  Message unpack(Record record) {
    String url = record.getDeclared().getTypeUrl();
    try {
      return DynamicMessage.parseFrom(
          file.findMessageTypeByName(url.substring(url.lastIndexOf('.') + 1)),
          record.getDeclared().getValue());
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError(e);
    }
  }

  Object field(Record record, String field) {
    Message message = unpack(record);
    return message.getField(message.getDescriptorForType().findFieldByName(field));
  }

  static String dollars(long dollars) {
    return "{currency_code: 'USD' units: %d}".formatted(dollars);
  }

  /** The message of {@code loans/7} is {@code Loan}. */
  private Message message(String name, String fields) {
    String type = CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, name.replaceAll("s/.*", ""));
    var message = DynamicMessage.newBuilder(file.findMessageTypeByName(type));
    try {
      TextFormat.merge(fields, message);
    } catch (TextFormat.ParseException e) {
      throw new AssertionError(e);
    }
    return message.build();
  }

  private static Record pack(Message message) {
    return Record.newBuilder().setDeclared(Any.pack(message)).build();
  }
}
