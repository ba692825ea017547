package dev.tidemark.bench.nexmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import org.apache.beam.sdk.nexmark.NexmarkUtils;
import org.apache.beam.sdk.nexmark.model.SellerPrice;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;

/**
 * Passes on the part of a query's output that Beam's model determines. For most queries that is
 * every row with its timestamp.
 */
final class Results {
  private record Pane(long index, SellerPrice price) {}

  private final Query query;
  private final ObjLongConsumer<Object> sink;
  private final Map<Long, Pane> lastPanes = new ConcurrentHashMap<>();
  private final Map<Long, Long> totals = new ConcurrentHashMap<>();

  /** The sink takes a row and its time, on any thread. */
  Results(Query query, ObjLongConsumer<Object> sink) {
    this.query = query;
    this.sink = sink;
  }

  void add(Object row, long time, PaneInfo pane) {
    switch (query) {
      // A match takes the time of whichever side came second.
      case Q3 -> sink.accept(row, 0);
      // A runner chooses how often a count trigger fires, but each seller's last pane is fixed.
      case Q6 -> {
        SellerPrice price = (SellerPrice) row;
        lastPanes.merge(
            price.seller, new Pane(pane.getIndex(), price), (a, b) -> a.index > b.index ? a : b);
      }
      // Panes follow the wall clock, but each bidder's add up to the same.
      case Q12 -> {
        JsonNode bids = NexmarkUtils.MAPPER.valueToTree(row);
        totals.merge(bids.get("personId").asLong(), bids.get("bidsPerSession").asLong(), Long::sum);
      }
      default -> sink.accept(row, time);
    }
  }

  void finish() {
    lastPanes.values().forEach(pane -> sink.accept(pane.price, 0));
    totals.forEach((bidder, total) -> sink.accept(bidder + " bid " + total + " times", 0));
  }
}
