package dev.holdfast.adapters.cli.history;

import dev.holdfast.adapters.cli.ClientCommand;
import dev.holdfast.adapters.cli.ProgressBars;
import dev.holdfast.adapters.cli.Terminal;
import dev.holdfast.adapters.cli.TokenSigner.Access;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import me.tongfei.progressbar.ProgressBar;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
    name = "verify",
    description =
        "Decides the journal again, and names each record that disagrees with its evidence.")
public final class VerifyCommand extends ClientCommand {
  @Override
  public Integer call() throws IOException {
    ProgressBars progress = progress();
    VerifyResponse.Progress checked = VerifyResponse.Progress.getDefaultInstance();
    long findings = 0;
    try (HoldfastClient client = connect(Access.READ);
        ProgressBar bar = progress.bar("Verifying", ProgressBars.UNKNOWN, "rows")) {
      Iterator<VerifyResponse> parts = client.history().verify(VerifyRequest.getDefaultInstance());
      while (parts.hasNext()) {
        VerifyResponse part = parts.next();
        part.getFindingsList().forEach(finding -> progress.println(out(), describe(finding)));
        findings += part.getFindingsCount();
        checked = part.getProgress();
        long rows = checked.getRecordsChecked() + checked.getDecisionsChecked();
        bar.maxHint(Math.max(rows, checked.getEstimatedTotal())).stepTo(rows);
      }
    }
    if (!checked.getDone()) {
      throw new IllegalStateException("The check ended before it was done. Run it again.");
    }
    out()
        .printf(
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
