package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Account;
import dev.tidemark.bench.workload.Event;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** The DoFns that turn paid events into a key and an amount, one for each type of key. */
final class Keyed {
  private Keyed() {}

  static PCollection<KV<Long, Long>> byUser(PCollection<Event> events) {
    return events.apply("Key", ParDo.of(new ByUser()));
  }

  static PCollection<KV<String, Long>> byName(PCollection<Event> events) {
    return events.apply("Key", ParDo.of(new ByName()));
  }

  static PCollection<KV<Account, Long>> byAccount(PCollection<Event> events) {
    return events
        .apply("Key", ParDo.of(new ByAccount()))
        .setCoder(KvCoder.of(new Coders.AccountCoder(), VarLongCoder.of()));
  }

  static PCollection<KV<Row, Long>> byRow(PCollection<Event> events) {
    return events
        .apply("Key", ParDo.of(new ByRow()))
        .setCoder(KvCoder.of(RowCoder.of(ByRow.SCHEMA), VarLongCoder.of()));
  }

  /** A key as the peers have it: they have no Row, and use the record. */
  static Object plain(Object key) {
    return key instanceof Row row
        ? new Account(row.<Integer>getValue(0), row.<Long>getValue(1))
        : key;
  }

  static final class ByUser extends DoFn<Event, KV<Long, Long>> {
    @ProcessElement
    public void process(@Element Event event, OutputReceiver<KV<Long, Long>> out) {
      if (event.isPaid()) {
        out.output(KV.of(event.user(), event.amount()));
      }
    }
  }

  static final class ByName extends DoFn<Event, KV<String, Long>> {
    @ProcessElement
    public void process(@Element Event event, OutputReceiver<KV<String, Long>> out) {
      if (event.isPaid()) {
        out.output(KV.of(event.userName(), event.amount()));
      }
    }
  }

  static final class ByAccount extends DoFn<Event, KV<Account, Long>> {
    @ProcessElement
    public void process(@Element Event event, OutputReceiver<KV<Account, Long>> out) {
      if (event.isPaid()) {
        out.output(KV.of(event.account(), event.amount()));
      }
    }
  }

  static final class ByRow extends DoFn<Event, KV<Row, Long>> {
    static final Schema SCHEMA =
        Schema.builder().addInt32Field("branch").addInt64Field("number").build();

    @ProcessElement
    public void process(@Element Event event, OutputReceiver<KV<Row, Long>> out) {
      if (event.isPaid()) {
        Account account = event.account();
        Row key = Row.withSchema(SCHEMA).attachValues(account.branch(), account.number());
        out.output(KV.of(key, event.amount()));
      }
    }
  }
}
