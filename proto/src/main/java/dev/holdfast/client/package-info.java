/** The Java client: start at {@link dev.holdfast.client.HoldfastClient}. */
@NullMarked
package dev.holdfast.client;

import org.jspecify.annotations.NullMarked;
