package dev.holdfast.adapters.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that returns its exit code. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec protected CommandSpec spec;

  protected final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  protected final ParameterException misuse(String why) {
    return new ParameterException(spec.commandLine(), why);
  }
}
