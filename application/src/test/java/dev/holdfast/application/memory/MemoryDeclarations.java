package dev.holdfast.application.memory;

import dev.holdfast.application.port.DeclarationPort;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.write.RequestId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** The declaration port. It does not wait for older transactions. */
public final class MemoryDeclarations implements DeclarationPort {
  private final Deque<Generation> newestFirst =
      new ArrayDeque<>(List.of(new Generation(0, Declaration.NONE, null)));

  @Override
  public long latestNumber() {
    return latest().number();
  }

  @Override
  public synchronized Generation latest() {
    return newestFirst.getFirst();
  }

  @Override
  public Optional<Declaration> withVersion(long version) {
    return find(each -> each.version() == version);
  }

  @Override
  public Optional<Declaration> appliedBy(RequestId request) {
    return find(
        each ->
            each.operator().equals(request.operator()) && each.requestId().equals(request.value()));
  }

  @Override
  public void awaitOlder(long generation) {}

  private synchronized Optional<Declaration> find(Predicate<Declaration> wanted) {
    return newestFirst.stream().map(Generation::inForce).filter(wanted).findFirst();
  }

  @Override
  public synchronized OptionalLong publish(
      long after, Declaration inForce, byte[] coming, List<Kind> kinds) {
    if (after != latestNumber()) {
      return OptionalLong.empty();
    }
    newestFirst.addFirst(new Generation(after + 1, inForce, coming));
    return OptionalLong.of(after + 1);
  }
}
