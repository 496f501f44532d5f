package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.WriteResult;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Rules that each keep within their limit must not add up to a stall. */
class CostlyRulesTest {
  private static final String RULE =
      "rules: {id: 'R%d' expression: 'this.sides.all(a, this.sides.all(b, a + b > 0))'}";
  private static final SiteFile SHAPES =
      new SiteFile(
          """
          message Shape {
            option (holdfast.v1.kind) = {pattern: "shapes/ID" %s};
            string name = 1;
            int64 version = 2;
            repeated int32 sides = 3;
          }
          """
              .formatted(IntStream.range(0, 32).mapToObj(RULE::formatted).collect(joining(" "))));

  @AutoClose private static final TwoInstances INSTANCES = new TwoInstances();
  private final OperatorStubs alice = INSTANCES.alice;

  @BeforeAll
  static void declare() {
    SHAPES.applyAt(INSTANCES.one);
  }

  @Test
  void oneCommitHasOneLimitForAllOfItsExpressions() {
    var commit =
        CommitRequest.newBuilder()
            .addAllWrites(writes(500, index -> SHAPES.create("shapes/c" + index, sides(1))));

    assertThat(refused(RULE_VIOLATED, () -> alice.send(commit)).sentence()).contains("joint limit");
  }

  @Test
  void aCostlyBatchIsSavedInOrderAndInSmallGroups() {
    IntFunction<Message.Builder> step =
        index ->
            index == 0
                ? SHAPES.create("shapes/1", sides(1))
                : SHAPES.update("shapes/1", index, sides(index + 1));

    List<WriteResult> results =
        alice.send(BatchWriteRequest.newBuilder().addAllWrites(writes(12, step)));

    assertThat(results).last().extracting(WriteResult::getVersion).isEqualTo(12L);
    assertThat(
            alice.decisions("shapes/1").stream()
                .map(each -> each.getCommitId().split("-", 2)[0])
                .distinct())
        .hasSizeGreaterThan(3);
  }

  private static String sides(int length) {
    return ("sides: " + length + " ").repeat(30);
  }
}
