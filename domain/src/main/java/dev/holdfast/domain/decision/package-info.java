/** What decides: the policies, what they see, and their outcome. */
@NullMarked
package dev.holdfast.domain.decision;

import org.jspecify.annotations.NullMarked;
