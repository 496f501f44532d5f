package dev.holdfast.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.embeddeddb.DataFolder;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.client.Reason;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.RecordServiceGrpc;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** More arrives at once than the server has direct memory. */
@Timeout(180)
class UploadBurstTest {
  @Test
  void eachCallIsAnsweredOrRefusedAndTheConnectionLives(@TempDir Path dataDir) throws IOException {
    String token =
        new DataFolder(dataDir)
            .signingKey()
            .sign(new Operator("ann"), List.of(Scope.WRITE), Duration.ofHours(1));
    var longComment = BatchWriteRequest.newBuilder().setComment("x".repeat(270_000)).build();
    try (TestDatabase database = TestDatabase.create();
        ServerProcess server =
            new ServerProcess(
                Map.of(), "--data-dir=" + dataDir, "--database-url=" + database.url());
        HoldfastClient ann = HoldfastClient.builder(server.address()).token(token).build()) {
      var records = RecordServiceGrpc.newFutureStub(ann.channel());

      var calls = Stream.generate(() -> records.batchWrite(longComment)).limit(700).toList();

      assertThat(calls)
          .extracting(call -> HoldfastException.of(catchThrowable(call::get)).reason())
          .isSubsetOf(Reason.INVALID_FIELD, Reason.OVERLOADED);
    }
  }
}
