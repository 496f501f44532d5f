package dev.holdfast.benchmarks.contest;

import static dev.holdfast.benchmarks.report.Table.time;

/** One measurement. Latencies are in nanoseconds, and CPU is in microseconds an operation. */
record Sample(
    Workload workload, Name contender, double perSecond, double p50, double p99, Cpu cpu) {

  /** CPU time by who spent it. The rest is the kernel's own threads, idle contenders and noise. */
  record Cpu(double generator, double service, double postgres, double machine) {
    Cpu since(Cpu before, long operations) {
      return new Cpu(
          (generator - before.generator) / operations,
          (service - before.service) / operations,
          (postgres - before.postgres) / operations,
          (machine - before.machine) / operations);
    }

    double rest() {
      return Math.max(0, machine - generator - service - postgres);
    }
  }

  @Override
  public String toString() {
    return "%-9s %-9s %,7.0f/s  p50 %8s  p99 %8s  CPU µs: generator %.1f, service %.1f, PostgreSQL %.1f, rest %.1f"
        .formatted(
            contender,
            workload,
            perSecond,
            time(p50),
            time(p99),
            cpu.generator,
            cpu.service,
            cpu.postgres,
            cpu.rest());
  }
}
