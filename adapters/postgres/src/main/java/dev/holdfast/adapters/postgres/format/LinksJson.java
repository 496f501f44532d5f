package dev.holdfast.adapters.postgres.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.domain.kind.IndexKey;
import dev.holdfast.domain.kind.Links;
import dev.holdfast.domain.record.RecordName;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's links as their column has them, which is null if there are none. */
public final class LinksJson {
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private record Column(
      @Nullable Set<UUID> keys, @Nullable List<Amount> shares, @Nullable List<Amount> totals) {}

  /** Only a share has an owner. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Amount(@Nullable String owner, UUID total, String currency, String amount) {
    static Amount of(@Nullable RecordName owner, Links.Sum sum, BigDecimal amount) {
      return new Amount(
          Objects.toString(owner, null), sum.total(), sum.currency(), amount.toPlainString());
    }

    Links.Sum sum() {
      return new Links.Sum(total, currency);
    }
  }

  private LinksJson() {}

  public static @Nullable String write(Links links) {
    return links.equals(Links.NONE)
        ? null
        : StoredJson.write(
            new Column(
                links.keys().stream().map(IndexKey::digest).collect(toSet()),
                links.shares().entrySet().stream()
                    .map(
                        share ->
                            Amount.of(
                                share.getKey().owner(), share.getKey().sum(), share.getValue()))
                    .toList(),
                links.totals().entrySet().stream()
                    .map(total -> Amount.of(null, total.getKey(), total.getValue()))
                    .toList()));
  }

  /** For Verify: nothing if the column was damaged. */
  public static Optional<Links> tryRead(@Nullable String text) {
    try {
      return Optional.of(read(text));
    } catch (RuntimeException unreadable) {
      return Optional.empty();
    }
  }

  static Links read(@Nullable String text) {
    if (text == null) {
      return Links.NONE;
    }
    Column column = StoredJson.read(text, Column.class);
    return new Links(
        all(column.keys()).map(IndexKey::new).collect(toSet()),
        all(column.shares())
            .collect(
                Collectors.toMap(
                    share ->
                        new Links.Share(new RecordName(requireNonNull(share.owner())), share.sum()),
                    share -> new BigDecimal(share.amount()))),
        all(column.totals())
            .collect(Collectors.toMap(Amount::sum, total -> new BigDecimal(total.amount()))));
  }

  private static <T> Stream<T> all(@Nullable Collection<T> items) {
    return items == null ? Stream.empty() : items.stream();
  }
}
