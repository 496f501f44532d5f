package dev.holdfast.adapters.postgres.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Where a database is and how to log in to it. Only {@link #reveal} shows a password. */
public final class DatabaseUrl {
  // java.net.URI cannot hold a list of hosts.
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(?:postgres|postgresql|jdbc:postgresql)://"
              + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^/?@]*)(?:/|(?=\\?)|$)"
              + "|jdbc:postgresql:(?!//))"
              + "(?<database>[^/?@]*)(?:\\?(?<query>.*))?");

  private static final Map<String, String> DRIVER_NAMES =
      Map.of(
          "application_name", "ApplicationName",
          "channel_binding", "channelBinding",
          "connect_timeout", "connectTimeout",
          "gssencmode", "gssEncMode");

  private final String hosts;
  private final String database;
  private final Map<String, String> parameters;

  private DatabaseUrl(String hosts, String database, Map<String, String> parameters) {
    this.hosts = hosts;
    this.database = database;
    this.parameters = parameters;
  }

  /** Reads psql's form or JDBC's. A complaint never quotes the text, which may hold a password. */
  public static DatabaseUrl parse(String text) {
    Matcher url = FORM.matcher(text.strip());
    if (!url.matches()) {
      throw new IllegalArgumentException(
          "must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE or jdbc:postgresql://…,"
              + " with / ? and @ in a password percent-encoded");
    }
    boolean jdbc = url.group().startsWith("jdbc:");
    Map<String, String> parameters = new TreeMap<>();
    for (String part : List.of("user", "password")) {
      String value = url.group(part);
      if (value != null && !value.isEmpty()) {
        parameters.put(part, decode(value, false));
      }
    }
    for (String pair :
        Splitter.on('&').omitEmptyStrings().split(requireNonNullElse(url.group("query"), ""))) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
      String name = DRIVER_NAMES.getOrDefault(parts.get(0), parts.get(0));
      if (PGProperty.forName(name) != null) {
        parameters.put(name, parts.size() == 2 ? decode(parts.get(1), jdbc) : "true");
      } else if (!name.equals("target_session_attrs")) { // The primary is always the target.
        throw new IllegalArgumentException(
            "has a parameter that the JDBC driver does not know"
                + (parts.size() == 2 ? ": " + name : ""));
      }
    }
    return new DatabaseUrl(
        hosts(requireNonNullElse(url.group("hosts"), "")),
        decode(url.group("database"), jdbc),
        parameters);
  }

  public DatabaseUrl withDatabase(String name) {
    return new DatabaseUrl(hosts, name, parameters);
  }

  /** This URL with one of the driver's parameters, such as {@code user}, set. */
  public DatabaseUrl with(String parameter, String value) {
    Map<String, String> changed = new TreeMap<>(parameters);
    changed.put(parameter, value);
    return new DatabaseUrl(hosts, database, changed);
  }

  /** One URL for each of the hosts. */
  List<DatabaseUrl> servers() {
    return Splitter.on(',')
        .splitToStream(hosts)
        .map(host -> new DatabaseUrl(host, database, parameters))
        .toList();
  }

  /** Opens a connection to the primary, on which no step waits longer than so many seconds. */
  public Connection connect(int timeoutSeconds) throws SQLException {
    // The driver logs in with the JVM's zone and no other, and a server refuses one that it lacks.
    // GMT is the one that every server has. Nothing in Holdfast uses local time.
    TimeZone.setDefault(TimeZone.getTimeZone("GMT"));
    Properties properties = new Properties();
    PGProperty.APPLICATION_NAME.set(properties, "holdfast");
    PGProperty.CONNECT_TIMEOUT.set(properties, timeoutSeconds);
    PGProperty.SOCKET_TIMEOUT.set(properties, timeoutSeconds);
    PGProperty.SSL_RESPONSE_TIMEOUT.set(properties, timeoutSeconds * 1000);
    PGProperty.TCP_KEEP_ALIVE.set(properties, true);
    // A group goes out in one write, and so wakes the server once.
    PGProperty.MAX_SEND_BUFFER_SIZE.set(properties, 256 << 10);
    properties.putAll(parameters);
    PGProperty.TARGET_SERVER_TYPE.set(properties, "primary");
    // The detail of an error quotes the row.
    PGProperty.LOG_SERVER_ERROR_DETAIL.set(properties, false);
    return new Driver().connect("jdbc:postgresql://" + hosts + "/" + encode(database), properties);
  }

  /** The whole URL in psql's form, password included. */
  public String reveal() {
    Map<String, String> rest = new TreeMap<>(parameters);
    String user = encode(requireNonNullElse(rest.remove("user"), ""));
    String password = rest.remove("password");
    String login = password == null ? user : user + ":" + encode(password);
    String query =
        rest.entrySet().stream()
            .map(parameter -> parameter.getKey() + "=" + encode(parameter.getValue()))
            .collect(joining("&"));
    return "postgres://"
        + (login.isEmpty() ? "" : login + "@")
        + (hosts + "/" + encode(database))
        + (query.isEmpty() ? "" : "?" + query);
  }

  @Override
  public String toString() {
    return "postgres://" + hosts + "/" + encode(database);
  }

  private static String hosts(String list) {
    try {
      return Splitter.on(',')
          .splitToStream(list)
          .map(host -> host.isEmpty() || host.startsWith(":") ? "localhost" + host : host)
          .map(host -> HostAndPort.fromString(host).withDefaultPort(5432).toString())
          .collect(joining(","));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("must name each server as HOST or HOST:PORT");
    }
  }

  private static String decode(String text, boolean plusIsSpace) {
    try {
      return URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("has a stray %; write it as %25");
    }
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
