package dev.holdfast.adapters.postgres.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.adapters.postgres.format.StoredJson;
import dev.holdfast.adapters.postgres.sql.Session;
import dev.holdfast.adapters.postgres.sql.Sql;
import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.InvalidDeclarationException.Problem;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Schema;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The SQL views of the declared kinds. This names them and their columns. The function
 * holdfast_views makes them, because it runs as the owner and the service may own nothing.
 */
final class KindViews {
  /** The changelog makes their views. */
  private static final Set<String> BUILT_IN =
      Set.of(Customer.KIND.pattern(), Order.KIND.pattern(), OrderNote.KIND.pattern());

  /** PostgreSQL cuts a longer name short. */
  private static final int MAX_NAME_BYTES = 63;

  private static final int MAX_COLUMNS = 1_600;

  private record View(String name, String regex, List<Column> columns) {}

  /** Its sort is one of those in holdfast_view_columns. */
  private record Column(String name, String field, String sort) {
    static Column ofRow(String name) {
      return new Column(name, "", name.toUpperCase(Locale.ROOT));
    }
  }

  private final List<View> views = new ArrayList<>();
  private final Map<String, String> patternByView = new HashMap<>();
  private final List<Problem> badNames = new ArrayList<>();

  KindViews(List<Kind> kinds) {
    kinds.stream().filter(kind -> !BUILT_IN.contains(kind.pattern())).forEach(this::add);
  }

  List<Problem> obstacles(Session session) {
    return ask(session, false);
  }

  /** In a transaction, which must be rolled back if this throws. */
  void make(Session session) {
    List<Problem> obstacles = ask(session, true);
    if (!obstacles.isEmpty()) {
      throw new InvalidDeclarationException(obstacles);
    }
  }

  private List<Problem> ask(Session session, boolean make) {
    if (!badNames.isEmpty()) {
      return badNames;
    }
    return session.query(
        new Sql("declarations.views").with("views", StoredJson.write(views)).with("make", make),
        row -> problem(row.text("view_name"), row.text("obstacle")));
  }

  private void add(Kind kind) {
    String name = kind.pattern().replaceAll("/ID(?=/|$)", "").replace('/', '_');
    List<Column> columns = columnsOf(kind);
    views.add(new View(name, NamePattern.of(kind.pattern()).regex(), columns));
    String other = patternByView.put(name, kind.pattern());
    if (other != null) {
      badNames.add(problem(name, other + " would have a view of the same name"));
    }
    if (columns.size() > MAX_COLUMNS) {
      badNames.add(problem(name, "it would have more than " + MAX_COLUMNS + " columns"));
    }
    checkLength(name, name);
    Set<String> seen = new HashSet<>();
    for (Column column : columns) {
      checkLength(name, column.name());
      if (!seen.add(column.name())) {
        badNames.add(problem(name, "it would have two columns named " + column.name()));
      }
    }
  }

  private static List<Column> columnsOf(Kind kind) {
    List<Column> columns = new ArrayList<>(List.of(Column.ofRow("name"), Column.ofRow("version")));
    if (kind.pattern().contains("/ID/")) {
      columns.add(Column.ofRow("parent"));
    }
    for (Schema.Column column : kind.schema().columns()) {
      columns.add(new Column(column.field(), column.field(), column.type().name()));
      if (column.type() == Schema.Column.Type.MONEY) {
        columns.add(new Column(column.field() + "_currency", column.field(), "CURRENCY"));
      }
    }
    Stream.of(
            "create_time", "update_time", "updated_by", "delete_time", "locked_by", "locked_until")
        .map(Column::ofRow)
        .forEach(columns::add);
    return columns;
  }

  private void checkLength(String view, String name) {
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      badNames.add(
          problem(view, "the name " + name + " is longer than " + MAX_NAME_BYTES + " bytes"));
    }
  }

  private Problem problem(String view, String obstacle) {
    return new Problem(
        patternByView.getOrDefault(view, view), "the SQL view " + view + ": " + obstacle);
  }
}
