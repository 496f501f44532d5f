package dev.holdfast.bootstrap.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a released program wrote and answered, as the script beside its folder recorded it.
 *
 * <p>A reservation lasts an hour at most. So every time, in the database and in the answers, is
 * moved on by one amount, as if the release had stopped a minute ago.
 */
final class Release {
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)([T ])(\\d\\d:\\d\\d:\\d\\d)");
  private static final Pattern MICROS = Pattern.compile("(?<=_micros\":)\\d+");

  private final Path folder;
  private final Duration shift;

  Release(String format) throws IOException {
    folder = Path.of("src/test/resources/dev/holdfast/bootstrap/upgrade", format);
    Instant written = Instant.parse(Files.readString(file("written-at")).strip());
    shift =
        Duration.between(written, Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.SECONDS));
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  String text(String name) throws IOException {
    String text = TIME.matcher(Files.readString(file(name))).replaceAll(this::movedTime);
    return MICROS.matcher(text).replaceAll(this::movedMicros);
  }

  /** The JSON values in the file, of which there is at least one. */
  List<JsonNode> entries(String name) {
    try {
      List<JsonNode> entries =
          new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(text(name)).readAll();
      if (entries.isEmpty()) {
        throw new IOException(name + " is empty");
      }
      return entries;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String token(String which) {
    return entries("tokens.json").get(0).required(which).asText();
  }

  private String movedTime(MatchResult time) {
    return LocalDateTime.parse(time.group(1) + "T" + time.group(3))
        .plus(shift)
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
        .replace("T", time.group(2));
  }

  private String movedMicros(MatchResult micros) {
    return Long.toString(Long.parseLong(micros.group()) + shift.toMillis() * 1000);
  }
}
