package dev.tidemark.bench.workload;

/** A key of two fields. */
public record Account(int branch, long number) {}
