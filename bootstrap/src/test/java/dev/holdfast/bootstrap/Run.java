package dev.holdfast.bootstrap;

import dev.holdfast.bootstrap.admin.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** What came of one command of the command line, run in this JVM. */
public record Run(int exitCode, String out, String err) {
  public static Run of(String... arguments) {
    return of(Map.of(), arguments);
  }

  public static Run of(Map<String, String> environment, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = Main.run(environment, new PrintWriter(out), new PrintWriter(err), arguments);
    return new Run(exitCode, out.toString(), err.toString());
  }
}
