package dev.holdfast.adapters.api.telemetry;

import ch.qos.logback.classic.pattern.ThrowableHandlingConverter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.Arrays;

/** A stack trace with classes, SQL states and frames. Messages are left out: they quote values. */
final class TraceWithoutMessages extends ThrowableHandlingConverter {
  private static final int FRAMES = 12;

  @Override
  public String convert(ILoggingEvent event) {
    StringBuilder trace = new StringBuilder();
    if (event.getThrowableProxy() instanceof ThrowableProxy proxy) {
      for (Throwable cause : Throwables.getCausalChain(proxy.getThrowable())) {
        trace.append(trace.isEmpty() ? "" : "\nCaused by: ").append(cause.getClass().getName());
        if (cause instanceof SQLException sql && sql.getSQLState() != null) {
          trace.append(" (SQLSTATE ").append(sql.getSQLState()).append(')');
        }
        Arrays.stream(cause.getStackTrace())
            .limit(FRAMES)
            .forEach(frame -> trace.append("\n\tat ").append(frame));
      }
    }
    return trace.toString();
  }
}
