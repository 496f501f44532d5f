/** Sends changes to watchers. */
@NullMarked
package dev.holdfast.application.feed;

import org.jspecify.annotations.NullMarked;
