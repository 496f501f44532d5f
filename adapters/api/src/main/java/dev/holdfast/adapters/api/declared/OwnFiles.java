package dev.holdfast.adapters.api.declared;

import build.buf.validate.ValidateProto;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.holdfast.contract.BundledFiles;
import java.util.List;
import java.util.Map;

/** The files that Holdfast brings. A declaration gets these, whatever copies it has of them. */
final class OwnFiles {
  static final Map<String, FileDescriptor> BY_NAME =
      BundledFiles.with(ValidateProto.getDescriptor());

  private static final List<String> PACKAGES =
      List.of(
          "holdfast.", "buf.validate.", "google.protobuf.", "google.rpc.", "google.type.", "grpc.");

  private OwnFiles() {}

  static boolean claimsFile(String name) {
    return PACKAGES.stream()
        .map(own -> own.equals("holdfast.") ? "holdfast/v1/" : own.replace('.', '/'))
        .anyMatch(name::startsWith);
  }

  static boolean claimsSymbol(String fullName) {
    return PACKAGES.stream().anyMatch((fullName + ".")::startsWith);
  }
}
