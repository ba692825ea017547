package dev.tidemark.bench.jet;

import com.hazelcast.config.Config;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.config.SerializerConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.datamodel.KeyedWindowResult;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.Sinks;
import com.hazelcast.jet.pipeline.StreamStage;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.tidemark.bench.workload.Account;
import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Pricing;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.Windows;

/** The keyed sum on an embedded member. */
public final class JetJobs {
  private JetJobs() {}

  public static void main(String[] arguments) {
    Job.execute(
        arguments,
        settings ->
            Hazelcast.newHazelcastInstance(config()).getJet().newLightJob(sum(settings)).join());
  }

  private static Pipeline sum(Settings settings) {
    if (!settings.text("job").equals("sum")) {
      throw settings.unknown("job");
    }
    Events input = Events.of(settings);
    // Keeping the order lets Jet join each source to its own mapper, with no hand-over of threads.
    Pipeline pipeline = Pipeline.create().setPreserveOrder(true);
    StreamStage<Event> events =
        pipeline.readFrom(EventProcessor.source(input)).withNativeTimestamps(input.disorder());
    if (settings.has("pricing")) {
      events = price(events);
    }
    events
        .filter(Event::isPaid)
        .groupingKey(key(settings))
        .window(window(Windows.of(settings)))
        .aggregate(AggregateOperations.summingLong(Event::amount))
        .filter(JetJobs::digest)
        .writeTo(Sinks.noop());
    return pipeline;
  }

  /** A filter, because a sink of the user's own would need threads of its own. */
  private static boolean digest(KeyedWindowResult<Object, Long> sum) {
    Digest.add(sum.key(), sum.end(), sum.result());
    return false;
  }

  private static StreamStage<Event> price(StreamStage<Event> events) {
    return events
        .map(Pricing::toCents)
        .map(Pricing::discount)
        .filter(Pricing::isCustomer)
        .map(Pricing::addFee)
        .map(Pricing::addTax)
        .filter(Pricing::isPlausible)
        .map(Pricing::cap)
        .map(Pricing::round);
  }

  private static FunctionEx<Event, Object> key(Settings settings) {
    return switch (settings.text("key", "long")) {
      case "long" -> Event::user;
      case "string" -> Event::userName;
      case "record" -> Event::account;
      default -> throw settings.unknown("key");
    };
  }

  private static WindowDefinition window(Windows windows) {
    return switch (windows.kind()) {
      case FIXED -> WindowDefinition.tumbling(windows.size());
      case SLIDING -> WindowDefinition.sliding(windows.size(), windows.slide());
      case SESSION -> WindowDefinition.session(windows.size());
    };
  }

  /** One member on loopback that looks for no other, and tells nobody that it runs. */
  private static Config config() {
    Config config = new Config();
    config.setProperty("hazelcast.phone.home.enabled", "false");
    config.setProperty("hazelcast.socket.bind.any", "false");
    config.setProperty("hazelcast.logging.type", "none");
    config.setProperty("hazelcast.shutdownhook.enabled", "false");
    NetworkConfig network = config.getNetworkConfig();
    network.getInterfaces().setEnabled(true).addInterface("127.0.0.1");
    network.getJoin().getAutoDetectionConfig().setEnabled(false);
    network.getJoin().getMulticastConfig().setEnabled(false);
    config.getMetricsConfig().setEnabled(false);
    config.getJetConfig().setEnabled(true).setCooperativeThreadCount(Settings.cores());
    config
        .getSerializationConfig()
        .addSerializerConfig(
            new SerializerConfig()
                .setTypeClass(Account.class)
                .setImplementation(new AccountSerializer()));
    return config;
  }
}
