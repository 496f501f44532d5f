package dev.holdfast.bootstrap.embeddeddb;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/** Files and folders that only their owner can read. */
public final class PrivateFiles {
  static final Set<PosixFilePermission> OWNER_RUNS = PosixFilePermissions.fromString("rwx------");
  static final Set<PosixFilePermission> OWNER_READS = PosixFilePermissions.fromString("rw-------");

  private PrivateFiles() {}

  /** Makes a folder private, unless it already holds files, which may be somebody else's. */
  static Path folder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_RUNS));
    } else if (MoreFiles.listFiles(folder).isEmpty()
        && Files.getOwner(folder).getName().equals(System.getProperty("user.name"))) {
      Files.setPosixFilePermissions(folder, OWNER_RUNS);
    }
    return folder;
  }

  static FileChannel open(Path file) throws IOException {
    return FileChannel.open(
        file, Set.of(CREATE, WRITE), PosixFilePermissions.asFileAttribute(OWNER_READS));
  }

  /** The secret in this file, made on first use. */
  static String secret(Path file) throws IOException {
    if (!Files.exists(file)) {
      byte[] random = new byte[32];
      new SecureRandom().nextBytes(random);
      Path draft = Files.createTempFile(file.getParent(), "draft", "");
      try {
        Files.writeString(draft, HexFormat.of().formatHex(random) + "\n", WRITE, SYNC);
        Files.createLink(file, draft);
        syncFolderOf(file);
      } catch (FileAlreadyExistsException e) {
        // `serve` and `token` began together. A link never replaces, so both use the first secret.
      } finally {
        Files.delete(draft);
      }
    }
    return Files.readString(file).strip();
  }

  /** A new name survives a power cut only once its folder is on disk. */
  static void syncFolderOf(Path file) throws IOException {
    try (FileChannel folder = FileChannel.open(file.getParent())) {
      folder.force(true);
    }
  }

  public static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      MoreFiles.deleteRecursively(tree, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
