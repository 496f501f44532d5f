package dev.holdfast.bootstrap.client;

import static dev.holdfast.bootstrap.client.Samples.customer;
import static dev.holdfast.bootstrap.client.Samples.dollars;
import static dev.holdfast.bootstrap.client.Samples.limit;
import static dev.holdfast.bootstrap.client.Samples.newCustomer;
import static dev.holdfast.bootstrap.client.Samples.raise;
import static dev.holdfast.bootstrap.client.Samples.unusedName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.application.access.Scope;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.NotFoundException;
import dev.holdfast.client.Work;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.OrderNote;
import dev.holdfast.v1.Revision;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkTest extends ClientStories {
  private final String name = newCustomer(bob, 50);

  @Test
  void recordsOfEveryKindAreCreatedTogether() {
    String buyer = unusedName();

    alice.run(
        work -> {
          assertThat(work.findOrder("orders/1")).isEmpty();
          work.create(customer(buyer, 0));
          work.create(Order.newBuilder().setName("orders/1").setCustomer(buyer).build());
          work.order("orders/1").setTotal(dollars(597));
          work.create(
              OrderNote.newBuilder().setName("orders/1/notes/gift").setText("Wrap it.").build());
          work.addNote("orders/1", "Ring twice.");
          work.comment("by phone");
        });

    assertThat(bob.order("orders/1").getTotal()).isEqualTo(dollars(597));
    assertThat(bob.list(ListOrderNotesRequest.newBuilder().setParent("orders/1").build()))
        .extracting(OrderNote::getText)
        .containsExactlyInAnyOrder("Wrap it.", "Ring twice.");
    assertThat(bob.list(ListRevisionsRequest.newBuilder().setName(buyer).build()))
        .extracting(Revision::getComment)
        .containsExactly("by phone");
  }

  @Test
  void whatTheFunctionRemovesIsCleared() {
    alice.run(work -> work.customer(name).putAttributes("a", "1").putAttributes("b", "2"));

    alice.run(work -> work.customer(name).clearCreditLimit().removeAttributes("a"));

    assertThat(bob.customer(name).hasCreditLimit()).isFalse();
    assertThat(bob.customer(name).getAttributesMap()).isEqualTo(Map.of("b", "2"));
  }

  @Test
  void aFunctionThatThrowsSavesNothing() {
    Consumer<Work> failing =
        work -> {
          raise(work, name, 1);
          work.customer(unusedName());
        };

    assertThatThrownBy(() -> alice.run(failing)).isInstanceOf(NotFoundException.class);
    assertThat(bob.customer(name).getVersion()).isEqualTo(1);
  }

  @Test
  void aNestedUnitJoinsTheOuterOne() {
    alice.run(
        work -> {
          raise(work, name, 1);
          alice.run(nested -> raise(nested, name, 10));
          assertThat(bob.customer(name).getVersion()).isEqualTo(1);
        });

    assertThat(limit(bob.customer(name))).isEqualTo(61);
    assertThat(bob.customer(name).getVersion()).isEqualTo(2);
  }

  @Test
  void halfOfANestedUnitIsNotSavedEvenIfItsFailureIsCaught() {
    Consumer<Work> halfATransfer =
        work -> {
          raise(work, name, -10);
          raise(work, unusedName(), 10);
        };
    Consumer<Work> forgiving =
        work ->
            assertThatThrownBy(() -> alice.run(halfATransfer))
                .isInstanceOf(NotFoundException.class);

    assertThatThrownBy(() -> alice.run(forgiving)).hasCauseInstanceOf(NotFoundException.class);
    assertThat(limit(bob.customer(name))).isEqualTo(50);
  }

  @Test
  void aNestedUnitCannotActForSomeoneElse() {
    HoldfastClient portal = server.client("portal", Scope.WRITE, Scope.DELEGATE);
    Consumer<Work> asAnother =
        work -> portal.actingFor("bob").run(nested -> raise(nested, name, 1));

    assertThatThrownBy(() -> portal.actingFor("alice").run(asAnother))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aUnitCannotBeUsedAfterItsEnd() {
    Work escaped = alice.call(work -> work);

    assertThatThrownBy(() -> escaped.customer(name)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aFunctionCannotChooseTheVersionThatIsChecked() {
    assertThatThrownBy(() -> alice.run(work -> work.customer(name).setVersion(2)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aRecordIsNotCreatedUnderAnotherKindsName() {
    assertThatThrownBy(() -> alice.run(work -> work.create(customer("orders/9", 0))))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void moreRecordsThanOneReadTakesAreLoadedAndSaved() {
    List<String> names = Stream.generate(Samples::unusedName).limit(250).toList();
    alice.run(work -> names.forEach(each -> work.create(customer(each, 1))));

    long sum =
        alice.call(
            work -> {
              work.load(names);
              return names.stream().mapToLong(each -> limit(work.customer(each))).sum();
            });

    assertThat(sum).isEqualTo(250);
  }
}
