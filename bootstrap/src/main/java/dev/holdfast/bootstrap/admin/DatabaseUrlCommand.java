package dev.holdfast.bootstrap.admin;

import dev.holdfast.adapters.cli.Subcommand;
import dev.holdfast.bootstrap.embeddeddb.FolderOptions;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "database-url",
    description = "Prints the running embedded database's URL, for psql and pg_dump.")
public final class DatabaseUrlCommand extends Subcommand {
  @Mixin private FolderOptions files = new FolderOptions();

  @Override
  public Integer call() throws IOException {
    out().println(files.folder().databaseUrl().reveal());
    return 0;
  }
}
