package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.postgres.DatabaseUrl;
import dev.holdfast.adapters.postgres.Migrations;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "migrate", description = "Brings a database's schema up to date, and exits.")
public final class MigrateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  // Text, because picocli quotes a value that it cannot convert, password and all.
  @Option(
      names = "--database-url",
      paramLabel = "URL",
      required = true,
      description = "postgres://... or jdbc:postgresql:..., as the role that owns the schema.")
  private String databaseUrl = "";

  @Override
  public Integer call() throws SQLException {
    DatabaseUrl url;
    try {
      url = DatabaseUrl.parse(databaseUrl);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--database-url: " + e.getMessage());
    }
    int applied = Migrations.apply(url);
    spec.commandLine()
        .getOut()
        .println(url + " is up to date. Changesets applied: " + applied + ".");
    return 0;
  }
}
