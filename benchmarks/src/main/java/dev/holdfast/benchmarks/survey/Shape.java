package dev.holdfast.benchmarks.survey;

import dev.holdfast.benchmarks.load.Customers;
import dev.holdfast.v1.Customer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;

/** How much a record holds. */
enum Shape {
  /** Five attributes, and notes of a line. */
  SMALL(0, 60),
  /** Close to the limits: 100 attributes of 15 KiB in all, and notes of 10,000 characters. */
  LARGE(95, 10_000);

  private static final int VALUE_CHARACTERS = 150;

  private final int moreAttributes;
  private final int noteCharacters;

  Shape(int moreAttributes, int noteCharacters) {
    this.moreAttributes = moreAttributes;
    this.noteCharacters = noteCharacters;
  }

  Customer customer(int number) {
    var random = new SplittableRandom(number);
    var customer = Customers.customer(number).toBuilder();
    for (int key = 0; key < moreAttributes; key++) {
      customer.putAttributes("field" + key, text(random, VALUE_CHARACTERS));
    }
    return customer.build();
  }

  String note(int number) {
    return text(new SplittableRandom(number), noteCharacters);
  }

  /** Writes customers for {@code holdfast import}. None of their values needs quotes. */
  Path csv(int customers, Path file) throws IOException {
    List<String> keys = List.copyOf(customer(0).getAttributesMap().keySet());
    try (var csv = Files.newBufferedWriter(file)) {
      csv.write("id,display_name,email,credit_limit,currency,attributes.");
      csv.write(String.join(",attributes.", keys) + "\n");
      for (int number = 0; number < customers; number++) {
        csv.write(row(customer(number), keys) + "\n");
      }
    }
    return file;
  }

  private static String row(Customer customer, List<String> keys) {
    return String.join(
        ",",
        customer.getName().substring(Customers.PREFIX.length()),
        customer.getDisplayName(),
        customer.getEmail(),
        "0,USD",
        String.join(",", keys.stream().map(customer::getAttributesOrThrow).toList()));
  }

  // Random, or PostgreSQL would compress a large record into a small one.
  private static String text(SplittableRandom random, int characters) {
    var bytes = new byte[characters / 2];
    random.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
