package dev.holdfast.adapters.cli.spreadsheet.file;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** Temporary files for data that must be read twice and may not fit in memory. */
public final class Scratch {
  private Scratch() {}

  /**
   * A private file. On Unix it loses its name at once, so not even a kill leaves records behind.
   */
  public static FileChannel open() throws IOException {
    return FileChannel.open(Files.createTempFile("holdfast-", ""), READ, WRITE, DELETE_ON_CLOSE);
  }
}
