package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Pricing;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/** The long pipeline: DoFns of different classes and styles, among maps and filters. */
final class PricingSteps {
  private static final TypeDescriptor<Event> EVENT = TypeDescriptor.of(Event.class);

  private PricingSteps() {}

  static PCollection<Event> apply(PCollection<Event> events) {
    events.getPipeline().getCoderRegistry().registerCoderForClass(Event.class, events.getCoder());
    return events
        .apply("ToCents", ParDo.of(new ToCents()))
        .apply("Discount", ParDo.of(new Discount()))
        .apply("Customers", Filter.by(Pricing::isCustomer))
        .apply("AddFee", MapElements.into(EVENT).via(Pricing::addFee))
        .apply("AddTax", ParDo.of(new AddTax()))
        .apply("Plausible", ParDo.of(new Plausible()))
        .apply("Cap", ParDo.of(new Cap()))
        .apply("Round", MapElements.into(EVENT).via(Pricing::round));
  }

  static final class ToCents extends DoFn<Event, Event> {
    @ProcessElement
    public void process(@Element Event event, OutputReceiver<Event> out) {
      out.output(Pricing.toCents(event));
    }
  }

  static final class Discount extends DoFn<Event, Event> {
    @ProcessElement
    public void process(ProcessContext context) {
      context.output(Pricing.discount(context.element()));
    }
  }

  static final class AddTax extends DoFn<Event, Event> {
    @ProcessElement
    public void process(@Element Event event, OutputReceiver<Event> out) {
      out.output(Pricing.addTax(event));
    }
  }

  static final class Plausible extends DoFn<Event, Event> {
    @ProcessElement
    public void process(@Element Event event, OutputReceiver<Event> out) {
      if (Pricing.isPlausible(event)) {
        out.output(event);
      }
    }
  }

  static final class Cap extends DoFn<Event, Event> {
    @ProcessElement
    public void process(ProcessContext context) {
      context.output(Pricing.cap(context.element()));
    }
  }
}
