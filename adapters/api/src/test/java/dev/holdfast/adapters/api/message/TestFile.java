package dev.holdfast.adapters.api.message;

import com.google.protobuf.Any;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Timestamp;
import dev.holdfast.v1.FieldOptions;
import dev.holdfast.v1.OptionsProto;
import java.util.Locale;
import java.util.stream.Stream;

/** Builds the file that protoc would, with the kind {@code test.Thing} as its first message. */
public final class TestFile {
  final FileDescriptorProto.Builder file =
      FileDescriptorProto.newBuilder().setName("test.proto").setPackage("test").setSyntax("proto3");
  private DescriptorProto.Builder current = file.addMessageTypeBuilder().setName("Thing");

  public TestFile() {
    field("string", "name").field("int64", "version");
  }

  /** The fields that follow are this message's. */
  public TestFile message(String name) {
    current = file.addMessageTypeBuilder().setName(name);
    return this;
  }

  public TestFile enumeration(String name, String... values) {
    EnumDescriptorProto.Builder type = file.addEnumTypeBuilder().setName(name);
    Stream.of(values)
        .forEach(
            value -> type.addValueBuilder().setName(value).setNumber(type.getValueCount() - 1));
    return this;
  }

  public TestFile field(String type, String name) {
    add(current, type, name);
    return this;
  }

  public TestFile optional(String type, String name) {
    add(current, type, name).setProto3Optional(true);
    return this;
  }

  public TestFile list(String type, String name) {
    add(current, type, name).setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
    return this;
  }

  public TestFile map(String key, String value, String name) {
    DescriptorProto.Builder entry = current.addNestedTypeBuilder();
    entry.setName(name.toUpperCase(Locale.ROOT) + "Entry").getOptionsBuilder().setMapEntry(true);
    add(entry, key, "key");
    add(entry, value, "value");
    return list(entry.getName(), name);
  }

  /** Puts the last field in a oneof, which must be the message's last or a new one. */
  public TestFile in(String oneof) {
    if (current.getOneofDeclList().stream().noneMatch(each -> each.getName().equals(oneof))) {
      current.addOneofDeclBuilder().setName(oneof);
    }
    last().setOneofIndex(current.getOneofDeclCount() - 1);
    return this;
  }

  /** Gives the last field a (holdfast.v1.field). */
  public TestFile with(String options) {
    last()
        .getOptionsBuilder()
        .setExtension(OptionsProto.field, (FieldOptions) parse(FieldOptions.newBuilder(), options));
    return this;
  }

  FieldDescriptorProto.Builder last() {
    return current.getFieldBuilder(current.getFieldCount() - 1);
  }

  public Descriptor build() {
    FileDescriptorProto.Builder whole = file.build().toBuilder();
    for (DescriptorProto.Builder type : whole.getMessageTypeBuilderList()) {
      for (FieldDescriptorProto.Builder field : type.getFieldBuilderList()) {
        if (field.getProto3Optional()) {
          field.setOneofIndex(type.getOneofDeclCount());
          type.addOneofDeclBuilder().setName("_" + field.getName());
        }
      }
    }
    FileDescriptor[] imports = {
      OptionsProto.getDescriptor(),
      Any.getDescriptor().getFile(),
      Timestamp.getDescriptor().getFile(),
      com.google.type.Date.getDescriptor().getFile(),
      com.google.type.Money.getDescriptor().getFile()
    };
    Stream.of(imports).forEach(each -> whole.addDependency(each.getName()));
    try {
      return FileDescriptor.buildFrom(whole.build(), imports).getMessageTypes().get(0);
    } catch (DescriptorValidationException e) {
      throw new AssertionError(e);
    }
  }

  static Message parse(Message.Builder message, String text) {
    try {
      TextFormat.merge(text, message);
    } catch (TextFormat.ParseException e) {
      throw new AssertionError(e);
    }
    return message.build();
  }

  private static FieldDescriptorProto.Builder add(
      DescriptorProto.Builder message, String type, String name) {
    FieldDescriptorProto.Builder field = message.addFieldBuilder();
    field.setName(name).setNumber(message.getFieldCount());
    field.setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
    return type.equals(type.toLowerCase(Locale.ROOT))
        ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
        : field.setTypeName(type);
  }
}
