package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks windowed results against a calculation that shares no code with the product. */
class WindowResultsTest {
  private static final Path TAXIS = Path.of("../../shared/data/taxis.csv");
  private static final String FLAGS =
      "--time pickup --key pickup_borough --agg count,sum:fare --format csv";

  private record Ride(long second, String borough, BigDecimal fare) {}

  private record Group(long start, long end, String borough) {}

  @TempDir Path directory;

  @Test
  void theTaxisOfMarchByHour() {
    assumeTrue(Files.exists(TAXIS));

    List<String> results = Cli.run("aggregate", TAXIS, FLAGS, "--window fixed:1h").lines();

    assertThat(results).hasSize(1 + 1_502);
    assertThat(
            results.stream().skip(1).mapToInt(row -> Integer.parseInt(row.split(",", -1)[3])).sum())
        .isEqualTo(6_433);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed:3600s", "sliding:7200s/1800s", "session:1800s"})
  void theTaxisOfMarch(String window) throws IOException {
    assumeTrue(Files.exists(TAXIS));
    check(TAXIS, window, "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed:600s", "sliding:900s/120s", "session:90s"})
  void randomRidesAroundTheEpochWithAnyNumberOfWorkers(String window) throws IOException {
    Random random = new Random(window.hashCode());
    StringBuilder text = new StringBuilder("pickup,pickup_borough,fare\n");
    for (int i = 0; i < 1500; i++) {
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(random.nextInt(-15_000, 15_000), 0, ZoneOffset.UTC);
      String borough = List.of("", "Bronx", "Queens").get(random.nextInt(3));
      text.append(time + "," + borough + "," + BigDecimal.valueOf(random.nextInt(9999), 2) + "\n");
    }
    Path rides = Cli.write(directory, "rides.csv", text.toString());

    check(rides, window, "--workers 1");
    check(rides, window, "--workers 4");
    check(rides, window, "--workers 3 --watermark 9h --batch-rows 200");
  }

  private static void check(Path file, String window, String flags) throws IOException {
    List<String> expected = new ArrayList<>();
    groups(read(file), window).entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparingLong(Group::start)
                    .thenComparingLong(Group::end)
                    .thenComparing(Group::borough)))
        .forEach(group -> expected.add(row(group.getKey(), group.getValue())));

    List<String> results = Cli.run("aggregate", file, FLAGS, "--window", window, flags).lines();

    assertThat(
            results.stream().skip(1).map(row -> row.replaceAll("(\\.\\d*[1-9])0+$|\\.0+$", "$1")))
        .containsExactlyElementsOf(expected);
  }

  private static Map<Group, List<Ride>> groups(List<Ride> rides, String window) {
    String[] parts = window.replace("s/", ":").replaceAll("s$", "").split(":", -1);
    long size = Long.parseLong(parts[1]);
    if (parts[0].equals("session")) {
      return sessions(rides, size);
    }
    long period = Long.parseLong(parts[parts.length - 1]);
    Map<Group, List<Ride>> groups = new HashMap<>();
    for (Ride ride : rides) {
      long last = Math.floorDiv(ride.second(), period) * period;
      for (long start = last; start + size > ride.second(); start -= period) {
        groups
            .computeIfAbsent(new Group(start, start + size, ride.borough()), g -> new ArrayList<>())
            .add(ride);
      }
    }
    return groups;
  }

  private static Map<Group, List<Ride>> sessions(List<Ride> rides, long gap) {
    Map<Group, List<Ride>> sessions = new HashMap<>();
    for (List<Ride> own :
        rides.stream()
            .collect(Collectors.groupingBy(Ride::borough, Collectors.toCollection(ArrayList::new)))
            .values()) {
      own.sort(Comparator.comparingLong(Ride::second));
      int first = 0;
      for (int i = 0; i < own.size(); i++) {
        long end = own.get(i).second() + gap;
        if (i + 1 == own.size() || own.get(i + 1).second() >= end) {
          sessions.put(
              new Group(own.get(first).second(), end, own.get(i).borough()),
              own.subList(first, i + 1));
          first = i + 1;
        }
      }
    }
    return sessions;
  }

  private static String row(Group group, List<Ride> rides) {
    BigDecimal sum = rides.stream().map(Ride::fare).reduce(BigDecimal.ZERO, BigDecimal::add);
    return "%s,%s,%s,%d,%s"
        .formatted(
            Instant.ofEpochSecond(group.start()),
            Instant.ofEpochSecond(group.end()),
            group.borough(),
            rides.size(),
            sum.stripTrailingZeros().toPlainString());
  }

  private static List<Ride> read(Path file) throws IOException {
    List<List<String>> lines =
        Files.readAllLines(file).stream().map(line -> List.of(line.split(",", -1))).toList();
    List<String> header = lines.get(0);
    return lines.stream()
        .skip(1)
        .map(
            cells ->
                new Ride(
                    LocalDateTime.parse(cells.get(header.indexOf("pickup")).replace(' ', 'T'))
                        .toEpochSecond(ZoneOffset.UTC),
                    cells.get(header.indexOf("pickup_borough")),
                    new BigDecimal(cells.get(header.indexOf("fare")))))
        .toList();
  }
}
