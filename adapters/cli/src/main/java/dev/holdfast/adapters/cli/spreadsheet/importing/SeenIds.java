package dev.holdfast.adapters.cli.spreadsheet.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongLongHashMap;
import com.google.common.hash.Hashing;

/**
 * The line on which each id first stood. It keeps 64-bit hashes, so a million ids of any length
 * take 32 MiB. Two would collide in one of 30 million such files, and then a row is refused, not
 * lost.
 */
final class SeenIds {
  private final LongLongHashMap lines = new LongLongHashMap();

  /** The first line with this id, which is the given one if the id is new. */
  long firstLine(String id, long line) {
    long hash = Hashing.farmHashFingerprint64().hashBytes(id.getBytes(UTF_8)).asLong();
    return lines.putIfAbsent(hash, line) ? line : lines.get(hash);
  }
}
