package dev.holdfast.adapters.cli.history;

import static dev.holdfast.adapters.cli.Terminal.quoted;
import static dev.holdfast.adapters.cli.Terminal.safe;

import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.Reservation;
import dev.holdfast.v1.Revision;
import java.time.Instant;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record's decisions as text, newest first, with no more than a page of them in memory. */
public final class Timeline implements Iterator<String> {
  private static final String NO_VALUE = "(none)";
  private static final String UNDER_THE_TIME = " ".repeat(22);

  private final HoldfastClient client;
  private final Iterator<Decision> decisions;
  private final Iterator<Revision> revisions;
  private @Nullable Message reached;

  public Timeline(HoldfastClient client, String name) {
    this.client = client;
    // Both are lazy and the decisions are read first, so the revisions cover every one of them.
    decisions = client.list(ListDecisionsRequest.newBuilder().setName(name).build()).iterator();
    revisions = client.list(ListRevisionsRequest.newBuilder().setName(name).build()).iterator();
  }

  @Override
  public boolean hasNext() {
    return decisions.hasNext();
  }

  /** A decision's line, and below it a line for its comment and for each change. */
  @Override
  public String next() {
    Decision decision = decisions.next();
    StringBuilder entry = new StringBuilder(time(decision.getDecideTime()));
    entry.append("  ").append(story(decision)).append("  [").append(route(decision)).append(']');
    if (!decision.getComment().isEmpty()) {
      addLine(entry, "because " + quoted(decision.getComment()));
    }
    if (decision.getNewVersion() > 0) {
      Optional<Map<String, String>> after = valuesAt(decision.getNewVersion());
      Optional<Map<String, String>> before = valuesAt(decision.getNewVersion() - 1);
      for (String path : decision.getChangedPathsList()) {
        String from = decision.getActualVersion() == 0 ? "" : value(before, path) + " -> ";
        addLine(entry, safe(path) + ": " + from + value(after, path));
      }
    }
    return entry.toString();
  }

  /** Versions are asked for in falling order, as the revisions come. */
  private Optional<Map<String, String>> valuesAt(long version) {
    while ((reached == null || version(reached) > version) && revisions.hasNext()) {
      reached = client.unwrap(revisions.next().getRecord());
    }
    return Optional.ofNullable(reached)
        .filter(record -> version(record) == version)
        .map(FieldValues::printed);
  }

  private static long version(Message record) {
    return (Long) FieldValues.get(record, "version");
  }

  private static String value(Optional<Map<String, String>> values, String path) {
    return values.map(known -> known.getOrDefault(path, NO_VALUE)).orElse("(revision missing)");
  }

  private static void addLine(StringBuilder entry, String line) {
    entry.append(System.lineSeparator()).append(UNDER_THE_TIME).append("  ").append(line);
  }

  private static String story(Decision decision) {
    String who = safe(decision.getOperator());
    Reservation met = decision.getReservation();
    String holder = safe(met.getHolder());
    long version = decision.getActualVersion();
    return switch (decision.getVerdict()) {
      case VERDICT_SAVED -> who + " " + save(decision) + release(decision);
      case VERDICT_MERGED ->
          "%s saw version %s and merged into version %s%s"
              .formatted(
                  who, decision.getExpectedVersion(), decision.getNewVersion(), release(decision));
      case VERDICT_UNCHANGED -> who + " " + withoutChange(decision) + release(decision);
      case VERDICT_REPLAYED -> who + " sent a request again and got its first answer";
      case VERDICT_RESERVED ->
          who
              + " reserved it until "
              + time(met.getExpireTime())
              + (met.getPurpose().isEmpty() ? "" : " for " + quoted(met.getPurpose()));
      case VERDICT_SKIPPED ->
          "versions %s to %s were skipped".formatted(version + 1, decision.getNewVersion());
      case VERDICT_REVIVED -> who + " revived a lapsed reservation";
      case VERDICT_RELEASED -> who + " released it";
      case VERDICT_EXPIRED -> holder + "'s reservation lapsed at " + time(met.getExpireTime());
      case VERDICT_BROKEN -> who + " broke " + holder + "'s reservation";
      case VERDICT_CONFLICT ->
          refusal(decision)
              + (decision.getExpectedVersion() == 0
                  ? "saw no record"
                  : "saw version " + decision.getExpectedVersion())
              + ", but it was at "
              + version;
      case VERDICT_LOCKED ->
          refusal(decision)
              + (holder.isEmpty()
                  ? "others were waiting for it"
                  : holder + " held it until " + time(met.getExpireTime()));
      case VERDICT_BUSY -> refusal(decision) + "busy, another transaction kept its row lock";
      default -> refusal(decision) + words(decision.getReason());
    };
  }

  private static String save(Decision decision) {
    return switch (decision.getAction()) {
          case ACTION_CREATE -> "created version ";
          case ACTION_DELETE -> "deleted it in version ";
          case ACTION_RESTORE -> "restored it as version ";
          default -> "saved version ";
        }
        + decision.getNewVersion();
  }

  private static String withoutChange(Decision decision) {
    return switch (decision.getAction()) {
      case ACTION_RELY ->
          decision.getExpectedVersion() == 0
              ? "relied on there being no record"
              : "relied on version " + decision.getExpectedVersion();
      case ACTION_RELEASE -> "released a reservation that had already ended";
      default -> "saved with nothing to change in version " + decision.getActualVersion();
    };
  }

  private static String release(Decision decision) {
    return decision.getReleased() ? " and released it" : "";
  }

  private static String refusal(Decision decision) {
    String action = words(decision.getAction().name().replace("ACTION_", ""));
    return safe(decision.getOperator()) + " was refused (" + action + "): ";
  }

  /** How the request came, and through whom if not the operator. */
  private static String route(Decision decision) {
    return safe(
        decision.getCaller().equals(decision.getOperator())
            ? decision.getEntry()
            : decision.getEntry() + " through " + decision.getCaller());
  }

  private static String words(String constant) {
    return safe(constant.toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  /** In UTC and to the second, so that every line's time is equally wide. */
  public static String time(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds()).toString();
  }
}
