package dev.holdfast.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.domain.journal.Decision;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Notes what telemetry is told. Closing it fails the test if a job failed unexpectedly. */
public final class RecordingObserver implements CommitObserver, AutoCloseable {
  public final List<Integer> groupSizes = new CopyOnWriteArrayList<>();
  public final Queue<Decision> decisions = new ConcurrentLinkedQueue<>();

  /** Runs before each group is noted. It may throw. */
  public volatile Runnable onGroup = () -> {};

  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
  private final Set<String> expected = new HashSet<>();

  @Override
  public void groupCommitted(int units) {
    onGroup.run();
    groupSizes.add(units);
  }

  @Override
  public void decided(Decision decision) {
    decisions.add(decision);
  }

  @Override
  public void failed(String job, Throwable failure) {
    failures.add(failure);
  }

  /** Takes the failures that the test has caused on purpose, of which there must be one. */
  public void expectFailure(String message) {
    await()
        .until(() -> failures.stream().anyMatch(failure -> message.equals(failure.getMessage())));
    expected.add(message);
  }

  /** The jobs outlive their failures, so a test would not otherwise hear of one. */
  @Override
  public void close() {
    assertThat(failures).allMatch(failure -> expected.contains(failure.getMessage()));
  }
}
