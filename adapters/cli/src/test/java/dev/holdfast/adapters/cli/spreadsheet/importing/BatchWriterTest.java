package dev.holdfast.adapters.cli.spreadsheet.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Any;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import com.google.rpc.Status;
import dev.holdfast.adapters.cli.spreadsheet.layout.Layout;
import dev.holdfast.client.HoldfastException;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchWriterTest {
  private static final WriteResult SAVED =
      WriteResult.newBuilder().setVerdict(Verdict.VERDICT_SAVED).build();

  private final List<String> printed = new ArrayList<>();
  private final List<List<Write>> calls = new ArrayList<>();
  private final ImportReport report =
      new ImportReport(new Layout("customers", Customer.getDefaultInstance()), false, printed::add);

  @Test
  void onlyTheRowsThatMetAnOutageAreResent() {
    send(List.of(List.of(SAVED, unavailable("OVERLOADED")), List.of(SAVED)));
    assertThat(calls).containsExactly(List.of(write(2), write(3)), List.of(write(3)));
    assertThat(report.summary()).startsWith("2 rows: 2 saved.");
  }

  @Test
  void aRowThatStaysBusyIsReportedAfterThreeResends() {
    List<WriteResult> busy = List.of(unavailable("RECORD_BUSY"));
    send(List.of(List.of(SAVED, busy.get(0)), busy, busy, busy));
    assertThat(calls).hasSize(4);
    assertThat(printed).containsExactly("line 3, id: RECORD_BUSY.");
    assertThat(report.summary()).startsWith("2 rows: 1 saved, 1 busy.");
  }

  @Test
  void anOutageThatLastsStopsTheImportAndBlamesNoRow() {
    List<WriteResult> away = List.of(unavailable("DATABASE_UNAVAILABLE"));
    assertThatThrownBy(() -> send(List.of(List.of(SAVED, away.get(0)), away, away, away)))
        .isInstanceOf(HoldfastException.class);
    assertThat(printed).isEmpty();
  }

  private void send(List<List<WriteResult>> answers) {
    BatchWriter writer =
        new BatchWriter(
            writes -> {
              calls.add(writes);
              return answers.get(calls.size() - 1);
            },
            Duration.ZERO);
    long line = 2;
    for (WriteResult answer : writer.write(List.of(write(2), write(3)))) {
      report.add(new RowResult.Answered(line++, true, List.of(), answer));
    }
  }

  private static Write write(int id) {
    return Write.newBuilder()
        .setCreateCustomer(CreateCustomerRequest.newBuilder().setCustomerId("c" + id))
        .build();
  }

  private static WriteResult unavailable(String reason) {
    ErrorInfo info = ErrorInfo.newBuilder().setDomain("holdfast").setReason(reason).build();
    var status = Status.newBuilder().setCode(Code.UNAVAILABLE_VALUE).setMessage(reason + ".");
    return WriteResult.newBuilder().setStatus(status.addDetails(Any.pack(info))).build();
  }
}
