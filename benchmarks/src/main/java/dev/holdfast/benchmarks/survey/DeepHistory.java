package dev.holdfast.benchmarks.survey;

import static com.google.common.base.Preconditions.checkState;
import static dev.holdfast.benchmarks.report.Table.time;

import dev.holdfast.benchmarks.load.ApiDriver;
import dev.holdfast.benchmarks.load.Connection;
import dev.holdfast.benchmarks.load.Customers;
import dev.holdfast.benchmarks.load.Ledger;
import dev.holdfast.benchmarks.process.Holdfast;
import dev.holdfast.benchmarks.process.JvmFlags;
import dev.holdfast.benchmarks.process.Machine;
import dev.holdfast.benchmarks.process.Sandbox;
import dev.holdfast.benchmarks.report.Table;
import dev.holdfast.v1.HistoryServiceGrpc;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whether one record's history stays quick to read once other records' decisions bury it. */
@Command(
    name = "history",
    description = "Times a page of one record's history with few and with many decisions stored.")
public final class DeepHistory implements Callable<Integer> {
  private static final int PAGE = 100;
  private static final int FEW = 1_000;
  private static final Duration TIME = Duration.ofSeconds(6);

  @Option(names = "--decisions", description = "How many is many.")
  private int many = 1_000_000;

  @Mixin private JvmFlags jvmFlags = new JvmFlags();

  @Override
  public Integer call() throws IOException, SQLException {
    try (var sandbox = new Sandbox()) {
      var holdfast = new Holdfast(sandbox, "holdfast", jvmFlags);
      Connection connection = holdfast.connect();
      var ledger = new Ledger(new ApiDriver(connection, true));
      ledger.growTo(PAGE);
      for (int version = 1; version < PAGE; version++) {
        ledger.save(Ledger.SHARED).join();
      }
      ledger.ageTo(FEW, connection);
      Pages before = timePages(holdfast);
      System.err.printf("Storing %,d decisions%n", many);
      ledger.growTo(Math.max(PAGE, many / 100));
      ledger.ageTo(many, connection);
      Pages after = timePages(holdfast);
      double verify = Stopwatch.once(() -> holdfast.command("verify"));
      ledger.check();

      var table =
          new Table(
              List.of(
                  "A page of 100",
                  "1,000 decisions",
                  "%,d".formatted(many),
                  "At most 2×",
                  "Outcome"));
      table.add(row("ListDecisions", before.decisions, after.decisions));
      table.add(row("ListRevisions", before.revisions, after.revisions));
      System.out.printf(
          "%n%s.%n%n%s%n`verify` took %s. The service's memory peaked at %.0f MiB.%n",
          Machine.describe(), table, time(verify), Machine.peakMebibytes(holdfast.process()));
    }
    return 0;
  }

  private record Pages(double decisions, double revisions) {}

  private static Pages timePages(Holdfast holdfast) throws IOException, SQLException {
    holdfast.database().settle();
    var history = HistoryServiceGrpc.newBlockingStub(holdfast.connect().channel());
    String name = Customers.name(Ledger.SHARED);
    var decisions = ListDecisionsRequest.newBuilder().setName(name).setPageSize(PAGE).build();
    var revisions = ListRevisionsRequest.newBuilder().setName(name).setPageSize(PAGE).build();
    return new Pages(
        timePage(() -> history.listDecisions(decisions).getDecisionsCount()),
        timePage(() -> history.listRevisions(revisions).getRevisionsCount()));
  }

  private static double timePage(IntSupplier page) {
    return Stopwatch.median(
        TIME, n -> () -> checkState(page.getAsInt() == PAGE, "The page was not full."));
  }

  private static List<String> row(String method, double few, double many) {
    double ratio = many / few;
    return List.of(
        method, time(few), time(many), "%.2f×".formatted(ratio), Table.outcome(ratio <= 2));
  }
}
