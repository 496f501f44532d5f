package dev.holdfast.bootstrap.embeddeddb;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Tells a copy of a cluster's folder from the original, which PostgreSQL cannot. The system stamps
 * a file when it is made or changed, and no copy can keep that stamp. So a second file notes it.
 */
final class CopyMark {
  private static final String PREFIX = "holdfast-mark-";

  private final Path cluster;
  private final Path note;

  CopyMark(Path cluster) {
    this.cluster = cluster;
    note = cluster.resolve("holdfast-mark");
  }

  boolean showsCopy() throws IOException {
    if (!Files.exists(note)) {
      return false;
    }
    String noted = Files.readString(note);
    Path mark = cluster.resolve(noted.split(" ", 2)[0]);
    return !Files.exists(mark) || !describe(mark).equals(noted);
  }

  /**
   * Use it at each start and stop. An old mark would survive being overwritten with a backup, by a
   * program that leaves unchanged files alone.
   */
  void renew() throws IOException {
    Path mark = Files.createTempFile(cluster, PREFIX, "");
    Path draft = Files.createTempFile(cluster, PREFIX, "");
    Files.writeString(draft, describe(mark), WRITE, SYNC);
    Files.move(draft, note, StandardCopyOption.ATOMIC_MOVE);
    PrivateFiles.syncFolderOf(note);
    for (Path file : MoreFiles.listFiles(cluster)) {
      if (file.getFileName().toString().startsWith(PREFIX) && !file.equals(mark)) {
        Files.delete(file);
      }
    }
  }

  private static String describe(Path mark) throws IOException {
    return mark.getFileName() + " " + Files.getAttribute(mark, "unix:ctime");
  }
}
