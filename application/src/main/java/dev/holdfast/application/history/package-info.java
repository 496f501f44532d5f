/** The journal's readers: revisions, decisions, watch and verify. */
@NullMarked
package dev.holdfast.application.history;

import org.jspecify.annotations.NullMarked;
