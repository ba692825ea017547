package dev.tidemark.dstream.graph;

import dev.tidemark.dstream.JavaPairDStream;
import dev.tidemark.dstream.Tuple2;
import dev.tidemark.dstream.internal.coder.Keys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;

/**
 * Treats each batch of (source, target) pairs as a graph, which must fit in one worker's memory.
 * For the graph of a longer time, pass {@code edges.window(...)}.
 */
public final class Graphs {
  private static final int MAX_ITERATIONS = 200;
  private static final double TOLERANCE = 1e-10;

  private Graphs() {}

  /** Each vertex, with the least vertex that it is connected to in either direction. */
  public static <V extends Comparable<? super V>> JavaPairDStream<V, V> connectedComponents(
      JavaPairDStream<V, V> edges) {
    return edges.repartition(1).mapPartitionsToPair(batch -> components(graphOf(batch)));
  }

  /** PageRank with a reset probability of 0.15. */
  public static <V> JavaPairDStream<V, Double> pageRank(JavaPairDStream<V, V> edges) {
    return pageRank(edges, 0.15);
  }

  /** Each vertex with its rank. A batch's ranks add up to 1, and a repeated edge counts again. */
  public static <V> JavaPairDStream<V, Double> pageRank(
      JavaPairDStream<V, V> edges, double resetProbability) {
    if (!(resetProbability >= 0 && resetProbability <= 1)) {
      throw new IllegalArgumentException(
          "The reset probability must be from 0 to 1 but got " + resetProbability);
    }
    return edges
        .repartition(1)
        .mapPartitionsToPair(batch -> ranks(graphOf(batch), 1 - resetProbability));
  }

  private static <V> Graph<V, DefaultEdge> graphOf(Iterator<Tuple2<V, V>> edges) {
    Graph<V, DefaultEdge> graph = new DirectedPseudograph<>(null, DefaultEdge::new, false);
    edges.forEachRemaining(edge -> org.jgrapht.Graphs.addEdgeWithVertices(graph, edge._1, edge._2));
    graph.vertexSet().forEach(Keys::check);
    return graph;
  }

  private static <V extends Comparable<? super V>> Iterator<Tuple2<V, V>> components(
      Graph<V, DefaultEdge> graph) {
    List<Tuple2<V, V>> labels = new ArrayList<>();
    for (Set<V> component : new ConnectivityInspector<>(graph).connectedSets()) {
      V least = Collections.min(component);
      component.forEach(vertex -> labels.add(new Tuple2<>(vertex, least)));
    }
    return labels.iterator();
  }

  private static <V> Iterator<Tuple2<V, Double>> ranks(
      Graph<V, DefaultEdge> graph, double damping) {
    return new PageRank<>(graph, damping, MAX_ITERATIONS, TOLERANCE)
        .getScores().entrySet().stream()
            .map(score -> new Tuple2<>(score.getKey(), score.getValue()))
            .iterator();
  }
}
