/** The committer: the only writer. */
@NullMarked
package dev.holdfast.application.commit;

import org.jspecify.annotations.NullMarked;
