/** What the service and its client must agree on, beyond the messages. */
@NullMarked
package dev.holdfast.contract;

import org.jspecify.annotations.NullMarked;
