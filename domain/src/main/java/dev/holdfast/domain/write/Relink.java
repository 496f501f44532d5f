package dev.holdfast.domain.write;

/** Brings a record's keys and shares up to the catalog. It makes no version and no decision. */
public record Relink() implements Intent {}
