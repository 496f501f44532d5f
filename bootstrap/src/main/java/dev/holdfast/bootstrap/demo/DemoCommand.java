package dev.holdfast.bootstrap.demo;

import dev.holdfast.bootstrap.ThrowAwayServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code holdfast demo}. */
@Command(
    name = "demo",
    description = "Plays what Holdfast does on a throw-away server, and checks each verdict.")
public final class DemoCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        "Starting a throw-away server and its PostgreSQL. Every verdict below comes over gRPC.");
    out.flush();
    try (ThrowAwayServer server = new ThrowAwayServer()) {
      Narrator narrator = new Narrator(out);
      Stage stage = new Stage(server);
      CustomerStories customers = new CustomerStories(narrator, stage);
      OrderStories orders = new OrderStories(narrator, stage);
      narrator.tell("Optimistic: the second save is a conflict", customers::optimistic);
      narrator.tell("Pessimistic: a reservation keeps everyone else out", customers::pessimistic);
      narrator.tell("A forgotten reservation lapses", customers::lapse);
      narrator.tell("A merge spares the second try", customers::merge);
      narrator.tell("A queue is first come, first served", customers::queue);
      narrator.tell("Two agents, one order, and no lock in their code", orders::race);
      narrator.tell("A note waits for nobody", orders::note);
      narrator.tell("Busy is a verdict of its own", orders::busy);
      narrator.tell("A write that goes round the service shows", orders::bypass);
      return narrator.conclude() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }
}
