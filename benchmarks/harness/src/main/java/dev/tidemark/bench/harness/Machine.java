package dev.tidemark.bench.harness;

import com.sun.management.OperatingSystemMXBean;
import dev.tidemark.bench.workload.Settings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The hardware and the JDK, for the line above the table. */
final class Machine {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private Machine() {}

  static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %.0f GiB, %s, %s %s",
        Settings.cores(),
        processor(system.getArch()),
        system.getTotalMemorySize() / Math.pow(2, 30),
        system.getName(),
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"));
  }

  private static String processor(String fallback) throws IOException {
    return !Files.exists(CPU_INFO)
        ? fallback
        : Files.readAllLines(CPU_INFO).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(fallback);
  }
}
