package dev.holdfast.adapters.api.telemetry;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import net.logstash.logback.encoder.LogstashEncoder;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Logging is off until a server turns it on, so that a command prints only its own words. */
public final class Logs extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext context) {
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** Sends what gRPC and the JDBC driver say where everything else goes. */
  public static void captureJdkLogging() {
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
  }

  /** Writes JSON lines to standard error: Holdfast's from this level up, and libraries' errors. */
  public static void start(org.slf4j.event.Level level) {
    stop();
    captureJdkLogging();
    LoggerContext context = context();

    LogstashEncoder json = new LogstashEncoder();
    json.setContext(context);
    json.setFindAndRegisterJacksonModules(false);
    json.setTimeZone("UTC");
    json.setThrowableConverter(new TraceWithoutMessages());
    json.getFieldNames().setVersion("[ignore]");
    json.getFieldNames().setLevelValue("[ignore]");
    json.start();

    ConsoleAppender<ILoggingEvent> standardError = new ConsoleAppender<>();
    standardError.setContext(context);
    standardError.setTarget("System.err");
    standardError.setEncoder(json);
    standardError.start();

    // Lines are dropped before a slow reader of the log can hold up a save.
    AsyncAppender queue = new AsyncAppender();
    queue.setContext(context);
    queue.setQueueSize(2048);
    queue.setNeverBlock(true);
    queue.addAppender(standardError);
    queue.start();

    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(queue);
    root.setLevel(Level.ERROR);
    context.getLogger("dev.holdfast").setLevel(Level.convertAnSLF4JLevel(level));
  }

  /** Writes out what is queued, waiting a second at most. */
  public static void stop() {
    context().getLogger(Logger.ROOT_LOGGER_NAME).detachAndStopAllAppenders();
  }

  private static LoggerContext context() {
    return (LoggerContext) LoggerFactory.getILoggerFactory();
  }
}
