package dev.holdfast.application.memory;

import dev.holdfast.application.port.Ports;
import dev.holdfast.application.port.StoreContract;
import java.time.Duration;

class MemoryStoreTest extends StoreContract {
  private final MemoryStore memory = new MemoryStore();

  @Override
  protected Ports ports() {
    return memory.ports();
  }

  @Override
  protected void letPass(Duration time) {
    memory.clock.advance(time);
  }
}
