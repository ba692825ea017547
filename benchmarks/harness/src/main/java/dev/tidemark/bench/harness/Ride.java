package dev.tidemark.bench.harness;

import dev.tidemark.bench.workload.Hashing;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * An invented taxi ride in March 2019, with the columns of New York's trip records. Rides are
 * unsorted.
 */
record Ride(List<Object> cells) {
  static final List<String> COLUMNS =
      List.of(
          "pickup",
          "dropoff",
          "passengers",
          "distance",
          "fare",
          "tip",
          "tolls",
          "total",
          "color",
          "payment",
          "pickup_zone",
          "dropoff_zone",
          "pickup_borough",
          "dropoff_borough");

  private static final LocalDateTime MARCH = LocalDateTime.of(2019, 3, 1, 0, 0);
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private static final List<String> PLACES =
      List.of(
          "Midtown",
          "Lenox Hill",
          "Union Square",
          "Harlem",
          "Astoria",
          "Park Slope",
          "Chelsea",
          "Upper West Side");
  private static final List<String> PARTS =
      List.of(" North", " South", " East", " West", " Center");

  static Ride number(long index) {
    SplittableRandom random = new SplittableRandom(Hashing.mix(index));
    LocalDateTime pickup = MARCH.plusSeconds(random.nextInt(31 * 24 * 3600));
    int distance = 20 + (int) (random.nextExponential() * 280);
    int fare = 250 + distance * 5 / 2 / 10 * 10;
    boolean card = random.nextInt(4) > 0;
    int tip = card ? fare * random.nextInt(26) / 100 : 0;
    int tolls = random.nextInt(20) == 0 ? 576 : 0;
    return new Ride(
        List.of(
            TIME.format(pickup),
            TIME.format(pickup.plusSeconds(120 + distance * 2L)),
            random.nextInt(1, 5),
            hundredths(distance),
            hundredths(fare),
            hundredths(tip),
            hundredths(tolls),
            hundredths(fare + tip + tolls + 330),
            random.nextInt(7) == 0 ? "green" : "yellow",
            card ? "credit card" : "cash",
            zone(random),
            zone(random),
            borough(random),
            borough(random)));
  }

  String csv() {
    StringJoiner line = new StringJoiner(",");
    cells.forEach(cell -> line.add(cell.toString()));
    return line.toString();
  }

  String json() {
    StringJoiner line = new StringJoiner(",", "{", "}");
    for (int column = 0; column < cells.size(); column++) {
      Object cell = cells.get(column);
      line.add(
          '"' + COLUMNS.get(column) + "\":" + (cell instanceof String ? "\"" + cell + '"' : cell));
    }
    return line.toString();
  }

  /** With one or two decimals, as the real records have them. */
  private static BigDecimal hundredths(int amount) {
    return amount % 10 == 0 ? BigDecimal.valueOf(amount / 10, 1) : BigDecimal.valueOf(amount, 2);
  }

  private static String zone(SplittableRandom random) {
    return PLACES.get(random.nextInt(PLACES.size())) + PARTS.get(random.nextInt(PARTS.size()));
  }

  private static String borough(SplittableRandom random) {
    int share = random.nextInt(200);
    return share < 164
        ? "Manhattan"
        : share < 184 ? "Queens" : share < 196 ? "Brooklyn" : share < 199 ? "Bronx" : "";
  }
}
