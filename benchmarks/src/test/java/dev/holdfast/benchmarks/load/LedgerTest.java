package dev.holdfast.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.v1.Customer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LedgerTest {
  @Test
  void aSaveThatWasAcknowledgedAndLostFailsTheCheck() {
    var ledger = new Ledger(new Forgetful());
    ledger.growTo(10);
    ledger.check();

    ledger.save(7).join();

    assertThatThrownBy(ledger::check)
        .hasRootCauseMessage("Customer 7 is at version 1 after 1 acknowledged saves.");
  }

  private static final class Forgetful implements Driver {
    @Override
    public CompletableFuture<?> create(List<Customer> customers) {
      return answer(1);
    }

    @Override
    public CompletableFuture<Long> read(int customer) {
      return answer(1);
    }

    @Override
    public CompletableFuture<Long> save(int customer, long version) {
      return answer(version + 1);
    }

    @Override
    public CompletableFuture<Long> reserveSaveAndRelease(int customer) {
      return answer(2);
    }

    @Override
    public CompletableFuture<Long> setAttribute(int customer, long seen, String key, String value) {
      return answer(seen + 1);
    }

    private static CompletableFuture<Long> answer(long version) {
      return CompletableFuture.supplyAsync(() -> version, LoadGenerator.THREAD);
    }
  }
}
