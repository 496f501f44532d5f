package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.cli.Subcommand;
import dev.holdfast.adapters.postgres.connection.DatabaseUrl;
import dev.holdfast.adapters.postgres.lineage.Lineage;
import dev.holdfast.adapters.postgres.lineage.Lineage.Cause;
import dev.holdfast.adapters.postgres.migration.Migrations;
import dev.holdfast.bootstrap.embeddeddb.DataFolder;
import dev.holdfast.bootstrap.embeddeddb.EmbeddedDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "migrate", description = "Brings a database's schema up to date, and exits.")
public final class MigrateCommand extends Subcommand {
  // Text, because picocli quotes a value that it cannot convert, password and all.
  @Option(
      names = "--database-url",
      paramLabel = "URL",
      description = "postgres://... or jdbc:postgresql:..., as the role that owns the schema.")
  private @Nullable String databaseUrl;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "In place of a URL: the folder of an embedded database that is not being served.")
  private @Nullable Path dataDir;

  @Option(
      names = "--restored",
      description =
          "The database has gone back to an earlier state: never use its lost versions again.")
  private boolean restored;

  @Option(
      names = "--nothing-lost",
      description =
          "The database was moved or copied with every save in it: skip no versions for that.")
  private boolean nothingLost;

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (restored && nothingLost) {
      throw misuse("--restored and --nothing-lost: give one or neither");
    }
    if (databaseUrl != null) {
      DatabaseUrl url = parse(databaseUrl);
      report(url, Migrations.apply(url));
      declare(url);
    } else if (dataDir != null && new DataFolder(dataDir).hasDatabase()) {
      try (EmbeddedDatabase embedded = new DataFolder(dataDir).startDatabase()) {
        report(
            dataDir,
            embedded.migrate(nothingLost ? Cause.DECLARED_NOTHING_LOST : Cause.COPIED_FOLDER));
        declare(embedded.url());
      }
    } else {
      throw misuse("Give --database-url, or the --data-dir of an embedded database.");
    }
    return 0;
  }

  private void report(Object database, int applied) {
    out().println(database + " is up to date. Changesets applied: " + applied + ".");
  }

  private void declare(DatabaseUrl url) {
    if (restored) {
      long floor = Lineage.declare(url, Cause.DECLARED_RESTORED).number();
      out().println("New versions and fences start above " + floor + ".");
    } else if (nothingLost) {
      Lineage.declare(url, Cause.DECLARED_NOTHING_LOST);
      out().println("No versions are skipped for this move.");
    }
  }

  private DatabaseUrl parse(String url) {
    try {
      return DatabaseUrl.parse(url);
    } catch (IllegalArgumentException e) {
      throw misuse("--database-url: " + e.getMessage());
    }
  }
}
