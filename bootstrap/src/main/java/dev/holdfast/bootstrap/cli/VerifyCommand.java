package dev.holdfast.bootstrap.cli;

import dev.holdfast.application.access.Scope;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.Locale;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code holdfast verify}. */
@Command(
    name = "verify",
    description =
        "Decides the journal again, and names each record that disagrees with its evidence.")
public final class VerifyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Connection connection = new Connection();

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    Progress progress = Progress.on(spec.commandLine().getErr());
    VerifyResponse.Progress checked = VerifyResponse.Progress.getDefaultInstance();
    long findings = 0;
    try (HoldfastClient client = connection.open(Scope.READ);
        ProgressBar bar = progress.bar("Verifying", Progress.UNKNOWN, "rows")) {
      Iterator<VerifyResponse> parts = client.history().verify(VerifyRequest.getDefaultInstance());
      while (parts.hasNext()) {
        VerifyResponse part = parts.next();
        part.getFindingsList().forEach(finding -> progress.println(out, describe(finding)));
        findings += part.getFindingsCount();
        checked = part.getProgress();
        long rows = checked.getRecordsChecked() + checked.getDecisionsChecked();
        bar.maxHint(Math.max(rows, checked.getEstimatedTotal())).stepTo(rows);
      }
    }
    if (!checked.getDone()) {
      throw new IllegalStateException("The check ended before it was done. Run it again.");
    }
    out.printf(
        "Checked %s and %s: %s.%n",
        count(checked.getRecordsChecked(), "record"),
        count(checked.getDecisionsChecked(), "decision"),
        findings == 0 ? "all agree" : count(findings, "finding"));
    return findings == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static String describe(VerifyResponse.Finding finding) {
    return Terminal.safe(
        "%s, version %s: %s: %s"
            .formatted(
                finding.getName(),
                finding.getVersion(),
                finding.getProblem(),
                finding.getDescription()));
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
