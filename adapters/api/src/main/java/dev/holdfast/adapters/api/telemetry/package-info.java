/** Logs, metrics and traces, none of which holds a field value or a token. */
@NullMarked
package dev.holdfast.adapters.api.telemetry;

import org.jspecify.annotations.NullMarked;
