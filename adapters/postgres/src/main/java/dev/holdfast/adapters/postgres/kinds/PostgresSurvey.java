package dev.holdfast.adapters.postgres.kinds;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.adapters.postgres.format.RowReader;
import dev.holdfast.adapters.postgres.sql.Database;
import dev.holdfast.adapters.postgres.sql.Sql;
import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.SurveyPort;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The survey port. */
public record PostgresSurvey(Database database, RowReader reader) implements SurveyPort {

  @Override
  public Page<RecordName> names(String pattern, Page.Request page) {
    String top = pattern.substring(0, pattern.indexOf('/'));
    Sql names =
        new Sql("survey.names")
            .with("top", top)
            .with("after", requireNonNullElse(page.after(), top + "/"))
            .with("regex", "^" + pattern.replace("/ID", "/[^/]+") + "$");
    return database.page(
        names, page.size(), row -> new RecordName(row.text("name")), row -> row.text("name"));
  }

  @Override
  public List<RecordName> duplicate(Index unique) {
    return List.of();
  }

  @Override
  public Optional<RecordName> dangling(Index reference) {
    return Optional.empty();
  }

  @Override
  public void scan(Kind kind, BiConsumer<Total, Revision> counted, Consumer<Revision> record) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<InvalidDeclarationException.Problem> obstaclesToViews(List<Kind> kinds) {
    return List.of();
  }
}
