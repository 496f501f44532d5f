package dev.holdfast.client;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.holdfast.contract.BundledFiles;
import dev.holdfast.v1.Kinds;
import dev.holdfast.v1.OptionsProto;
import dev.holdfast.v1.Record;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The message of each kind, for a program that has no generated class for it. */
public final class RecordTypes {
  private final Map<String, FileDescriptorProto> sources = new HashMap<>();
  private final Map<String, FileDescriptor> files = new HashMap<>(BundledFiles.with());
  private final Map<String, Message> byName = new HashMap<>();
  private final Map<String, Message> byPattern = new LinkedHashMap<>();

  /** From the answer of GetKinds. */
  public RecordTypes(Kinds kinds) {
    kinds.getFiles().getFileList().forEach(file -> sources.put(file.getName(), file));
    sources.keySet().forEach(name -> file(name).getMessageTypes().forEach(this::addWithNested));
    for (var builtIn : Record.getDescriptor().getFields()) {
      byName.put(
          builtIn.getMessageType().getFullName(),
          (Message) Record.getDefaultInstance().getField(builtIn));
    }
    for (Kinds.Kind kind : kinds.getKindsList()) {
      named(kind.getType()).ifPresent(type -> byPattern.put(kind.getPattern(), type));
    }
  }

  /** Each kind's empty message, by a pattern such as "accounts/ID". */
  public Map<String, Message> byPattern() {
    return Collections.unmodifiableMap(byPattern);
  }

  Optional<Message> named(String fullName) {
    return Optional.ofNullable(byName.get(fullName));
  }

  private void addWithNested(Descriptor type) {
    byName.put(type.getFullName(), DynamicMessage.getDefaultInstance(type));
    type.getNestedTypes().forEach(this::addWithNested);
  }

  private FileDescriptor file(String name) {
    FileDescriptor file = files.get(name);
    if (file == null) {
      file =
          build(sources.getOrDefault(name, FileDescriptorProto.newBuilder().setName(name).build()));
      files.put(name, file);
    }
    return file;
  }

  /** If validate.proto was left out, it is taken as empty: only options come from it. */
  private FileDescriptor build(FileDescriptorProto source) {
    ExtensionRegistry options = ExtensionRegistry.newInstance();
    OptionsProto.registerAllExtensions(options);
    try {
      return FileDescriptor.buildFrom(
          FileDescriptorProto.parseFrom(source.toByteString(), options),
          source.getDependencyList().stream().map(this::file).toArray(FileDescriptor[]::new));
    } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
      throw new IllegalStateException("The declarations cannot be read: " + e.getMessage(), e);
    }
  }
}
