package dev.holdfast.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.Run;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Ids that have lost their apostrophe, and then their zeros. */
class DamagedIdTest extends ImportStories {
  @Test
  void anIdThatLostItsZerosNeitherUpdatesNorCreatesAnotherRecord() throws IOException {
    customers("id,display_name\n'007,Bond\n7,Seven\n'08,Eight\n'1.10,Tenth");

    Run run = customers("id,version,display_name\n7,1,James\n8,,Eight\n1.1,1,Tenth");

    assertThat(run.out())
        .contains(
            "line 2, id: \"7\" looks like the id \"007\"",
            "line 3, id: \"8\" looks like the id \"08\"",
            "line 4, id: \"1.1\" looks like the id \"1.10\"",
            "3 rows: 3 rejected.");
    assertThat(bob.customer("customers/7").getDisplayName()).isEqualTo("Seven");
  }

  @Test
  void anIdThatIsMeantGoesIn() throws IOException {
    customers("id,display_name\n'020,Padded\n'030,Padded\n'040,Padded");

    assertThat(customers("id,display_name\n'20,Marked\n21,Plain\n22,Plain").out())
        .contains("3 saved");
    assertThat(customers("id,version,display_name\n30,,Beside\n'030,1,Its twin").out())
        .contains("2 saved");
    assertThat(customers("id,display_name\n40,Meant", "--as-written").out()).contains("1 saved");
  }
}
