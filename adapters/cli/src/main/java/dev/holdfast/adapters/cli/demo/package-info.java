/** The demo's stories, each of which checks the verdicts that it tells. */
@NullMarked
package dev.holdfast.adapters.cli.demo;

import org.jspecify.annotations.NullMarked;
