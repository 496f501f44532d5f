package dev.holdfast.adapters.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.port.Ports;
import dev.holdfast.application.port.StoreContract;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;

class PostgresStoreTest extends StoreContract {
  @AutoClose private final TestDatabase postgres = TestDatabase.create();
  @AutoClose private final RecordingObserver feedObserver = new RecordingObserver();

  @Override
  protected Ports ports() {
    return TestStore.portsOn(new Database(postgres.dataSource()), feedObserver);
  }

  @Override
  protected void letPass(Duration time) {
    Uninterruptibles.sleepUninterruptibly(time);
  }
}
