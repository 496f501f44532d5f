package dev.holdfast.adapters.api.transport;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of the declared kinds, and those that they import, as reflection gives them out. */
final class SiteFileIndex {
  private final List<Descriptor> kinds;
  private final Map<String, FileDescriptor> byName = new HashMap<>();
  private final Map<String, FileDescriptor> bySymbol = new HashMap<>();
  private final Map<FileDescriptor, ByteString> described = new HashMap<>();

  SiteFileIndex(List<Descriptor> kinds) {
    this.kinds = kinds;
    Set<FileDescriptor> files = new LinkedHashSet<>();
    kinds.forEach(kind -> addWithImports(kind.getFile(), files));
    for (FileDescriptor file : files) {
      byName.putIfAbsent(file.getName(), file);
      described.put(file, withoutCustomOptions(file.toProto()).toByteString());
      file.getMessageTypes().forEach(this::addSymbols);
      file.getEnumTypes().forEach(this::addSymbol);
    }
  }

  boolean isOf(List<Descriptor> types) {
    return kinds.equals(types);
  }

  /** The file and all that it imports, or nothing. */
  List<ByteString> named(String name) {
    return withImports(byName.get(name));
  }

  List<ByteString> defining(String symbol) {
    return withImports(bySymbol.get(symbol));
  }

  private List<ByteString> withImports(@Nullable FileDescriptor file) {
    Set<FileDescriptor> files = new LinkedHashSet<>();
    if (file != null) {
      addWithImports(file, files);
    }
    return files.stream().map(described::get).toList();
  }

  private static void addWithImports(FileDescriptor file, Set<FileDescriptor> files) {
    if (files.add(file)) {
      file.getDependencies().forEach(imported -> addWithImports(imported, files));
    }
  }

  private void addSymbols(Descriptor type) {
    addSymbol(type);
    type.getFields().forEach(this::addSymbol);
    type.getEnumTypes().forEach(this::addSymbol);
    type.getNestedTypes().forEach(this::addSymbols);
  }

  private void addSymbol(GenericDescriptor symbol) {
    bySymbol.putIfAbsent(symbol.getFullName(), symbol.getFile());
  }

  /** A site's rules name its roles and thresholds, which are not for callers without a token. */
  private static Message withoutCustomOptions(Message part) {
    Message.Builder plain = part.newBuilderForType();
    part.getAllFields()
        .forEach(
            (field, value) -> {
              if (field.isExtension() || field.getName().equals("source_code_info")) {
                return;
              }
              if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
                plain.setField(field, value);
              } else if (value instanceof List<?> items) {
                items.forEach(
                    item -> plain.addRepeatedField(field, withoutCustomOptions((Message) item)));
              } else {
                plain.setField(field, withoutCustomOptions((Message) value));
              }
            });
    return plain.buildPartial();
  }
}
