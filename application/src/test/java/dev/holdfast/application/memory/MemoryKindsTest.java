package dev.holdfast.application.memory;

import dev.holdfast.application.commit.Catalogs;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.DeclarationPort;
import dev.holdfast.application.port.KindsContract;
import dev.holdfast.application.port.Ports;

class MemoryKindsTest extends KindsContract {
  private final MemoryStore memory = new MemoryStore();

  @Override
  protected DeclarationPort declarations() {
    return memory.declarations;
  }

  @Override
  protected Ports ports(Catalogs catalogs, CommitObserver observer) {
    return memory.ports();
  }
}
