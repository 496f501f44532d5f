package dev.holdfast.domain.record;

/** A broken rule: its name for programs, and a sentence for people. */
public record Violation(String rule, String description) {}
