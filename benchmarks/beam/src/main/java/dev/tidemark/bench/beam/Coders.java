package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Account;
import dev.tidemark.bench.workload.Event;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.util.VarInt;

/** The coders of the workload's records. */
final class Coders {
  private Coders() {}

  static final class EventCoder extends AtomicCoder<Event> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(Event event, OutputStream out) throws IOException {
      VarInt.encode(event.user(), out);
      VarInt.encode(event.amount(), out);
      VarInt.encode(event.time(), out);
    }

    @Override
    public Event decode(InputStream in) throws IOException {
      return new Event(VarInt.decodeLong(in), VarInt.decodeLong(in), VarInt.decodeLong(in));
    }
  }

  static final class AccountCoder extends AtomicCoder<Account> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(Account account, OutputStream out) throws IOException {
      VarInt.encode(account.branch(), out);
      VarInt.encode(account.number(), out);
    }

    @Override
    public Account decode(InputStream in) throws IOException {
      return new Account(VarInt.decodeInt(in), VarInt.decodeLong(in));
    }

    @Override
    public boolean consistentWithEquals() {
      return true;
    }
  }
}
