package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.cli.Subcommand;
import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.embeddeddb.FolderOptions;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Operator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "token", description = "Prints a bearer token, signed with the local key.")
public final class TokenCommand extends Subcommand {
  private static final Pattern TTL =
      Pattern.compile("(?:(\\d{1,4})d)?(?:(\\d{1,5})h)?(?:(\\d{1,7})m)?(?:(\\d{1,9})s)?");

  @Mixin private FolderOptions files = new FolderOptions();

  @Parameters(paramLabel = "OPERATOR", description = "Who the token stands for.")
  private String operator = "";

  @Option(
      names = "--scope",
      paramLabel = "SCOPE",
      split = ",",
      description = "read, write, supervise or delegate. Default: read and write.")
  private List<String> scopes = List.of("read", "write");

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      description = "How long it lasts, as 90s, 1h30m or 7d. Default: 12h.")
  private String ttl = "12h";

  @Override
  public Integer call() throws IOException {
    Operator subject = subject();
    List<Scope> granted = scopes.stream().map(this::scope).toList();
    Duration lifetime = lifetime();
    out().println(files.signingKey().sign(subject, granted, lifetime));
    return 0;
  }

  private Operator subject() {
    try {
      return new Operator(operator);
    } catch (InvalidValueException e) {
      throw misuse("OPERATOR " + e.getMessage());
    }
  }

  private Scope scope(String name) {
    for (Scope scope : Scope.values()) {
      if (scope.name().equalsIgnoreCase(name) || scope.claim().equals(name)) {
        return scope;
      }
    }
    throw misuse("--scope: must be read, write, supervise or delegate, not " + name);
  }

  private Duration lifetime() {
    Matcher parts = TTL.matcher(ttl);
    Duration lifetime =
        parts.matches()
            ? Duration.ofDays(number(parts, 1))
                .plusHours(number(parts, 2))
                .plusMinutes(number(parts, 3))
                .plusSeconds(number(parts, 4))
            : Duration.ZERO;
    if (lifetime.isZero()) {
      throw misuse("--ttl: must be a time above zero, such as 90s, 1h30m or 7d");
    }
    return lifetime;
  }

  private static long number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }
}
