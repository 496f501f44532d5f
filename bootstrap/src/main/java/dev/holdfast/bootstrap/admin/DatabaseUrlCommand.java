package dev.holdfast.bootstrap.admin;

import dev.holdfast.bootstrap.embeddeddb.FolderOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "database-url",
    description = "Prints the running embedded database's URL, for psql and pg_dump.")
public final class DatabaseUrlCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private FolderOptions files = new FolderOptions();

  @Override
  public Integer call() throws IOException {
    spec.commandLine().getOut().println(files.folder().databaseUrl().reveal());
    return 0;
  }
}
