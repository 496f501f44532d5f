/** What the use cases need from outside, in domain types. */
@NullMarked
package dev.holdfast.application.port;

import org.jspecify.annotations.NullMarked;
