package dev.tidemark.dstream.internal.coder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.dstream.Optional;
import dev.tidemark.dstream.Tuple2;
import java.math.BigDecimal;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;

class AnyCoderTest {
  private static final Coder<Object> VALUES = AnyCoder.values();
  private static final Coder<Object> KEYS = AnyCoder.keys();

  private record Order(String id, List<Integer> items, DayOfWeek day) {}

  @SuppressWarnings("ArrayRecordComponent") // That is its fault.
  private record Blob(byte[] bytes) {}

  private static final class Node {
    Node next;
  }

  @Test
  void valuesComeBackEqual() throws CoderException {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
    for (Object value :
        Arrays.asList(
            null,
            "é\ud83d\ude00",
            1L,
            new BigDecimal("1.50"),
            new UUID(1, 2),
            URI.create("a:b"),
            ZonedDateTime.of(2024, 1, 2, 3, 4, 5, 6, ZoneId.of("Europe/Oslo")),
            org.joda.time.Instant.ofEpochMilli(5),
            new Tuple2<>(Optional.empty(), Optional.of(1)),
            java.util.Optional.of(1),
            KV.of(null, 1),
            new Order("a", List.of(1), DayOfWeek.MONDAY),
            Row.withSchema(Schema.builder().addStringField("a").build()).addValue("x").build(),
            list.subList(0, 2),
            Collections.unmodifiableList(list),
            Stream.of(1, null).toList(),
            Arrays.asList(1, 2),
            Map.of("a", Set.of(1)),
            new HashMap<>(Map.of(1, 2)).keySet(),
            new TreeMap<>(Map.of(1, 2)),
            Collections.unmodifiableSortedSet(new TreeSet<>(list)),
            EnumSet.of(DayOfWeek.FRIDAY),
            BitSet.valueOf(new long[] {5}))) {
      assertThat(CoderUtils.clone(VALUES, value)).isEqualTo(value);
    }
  }

  @Test
  void valuesWithoutEqualsComeBackToo() throws CoderException {
    Node ring = new Node();
    ring.next = ring;
    Node copy = (Node) CoderUtils.clone(VALUES, ring);
    assertThat(copy.next).isSameAs(copy);

    for (Object value :
        List.of(
            new AtomicLong(3), new ArrayDeque<>(List.of(1)), new PriorityQueue<>(List.of(2, 1)))) {
      assertThat(CoderUtils.clone(VALUES, value))
          .hasSameClassAs(value)
          .hasToString(value.toString());
    }
    assertThat(CoderUtils.clone(VALUES, EnumSet.of(DayOfWeek.FRIDAY))).isInstanceOf(EnumSet.class);
  }

  @Test
  @SuppressWarnings("JdkObsolete") // Any kind of list will do.
  void equalKeysHaveEqualBytes() throws CoderException {
    Order order = new Order("a", List.of(1, 2), DayOfWeek.MONDAY);
    Order same = new Order("a", new LinkedList<>(List.of(1, 2)), DayOfWeek.MONDAY);
    Object shared =
        new Tuple2<>(
            List.of(List.of(order), List.of(1)), new Tuple2<>(order, LocalDate.of(2024, 1, 1)));
    Object apart =
        new Tuple2<>(
            List.of(Arrays.asList(order), List.of(1)),
            new Tuple2<>(same, LocalDate.of(2024, 1, 1)));

    assertThat(CoderUtils.encodeToByteArray(KEYS, shared))
        .isEqualTo(CoderUtils.encodeToByteArray(KEYS, apart));
    assertThat(CoderUtils.clone(KEYS, apart)).isEqualTo(shared);
  }

  @Test
  void unsafeKeysAreRefusedWithTheReason() {
    Map.of(
            new int[0],
            "int[]: it is an array",
            new Blob(new byte[0]),
            "has a field bytes that is an array",
            new Node(),
            "does not override both equals and hashCode",
            Set.of(1),
            "can differ in order",
            List.of(Map.of()),
            "has an item that is a set, map or queue",
            URI.create("a:b"),
            "use its text")
        .forEach(
            (key, reason) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> CoderUtils.encodeToByteArray(KEYS, key))
                    .withMessageContaining(reason));
  }

  @Test
  void onlyWhatCanChangeIsCopied() {
    Object frozen = new Tuple2<>("a", Optional.of(1.5));
    Tuple2<String, int[]> counter = new Tuple2<>("a", new int[] {1});

    assertThat(Copies.of(frozen)).isSameAs(frozen);
    assertThat(Copies.of(counter)._2).isNotSameAs(counter._2).containsExactly(1);
  }

  @Test
  void readsFormatOneAndRefusesALaterOne() throws CoderException {
    byte[] stored =
        HexFormat.of()
            .parseHex(
                "01262403826101006465762e746964656d61726b2e6473747265616d2e4f7074696f6e61ec01090e");
    assertThat(CoderUtils.decodeFromByteArray(VALUES, stored))
        .isEqualTo(new Tuple2<>("a", Optional.of(7L)));

    stored[0] = 2;
    assertThatThrownBy(() -> CoderUtils.decodeFromByteArray(VALUES, stored))
        .hasMessageContaining("needs a newer Tidemark");
  }
}
