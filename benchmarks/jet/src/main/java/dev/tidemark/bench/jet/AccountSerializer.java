package dev.tidemark.bench.jet;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import dev.tidemark.bench.workload.Account;
import java.io.IOException;

/** Jet serializes a key to find its partition, and this is its fastest way. */
final class AccountSerializer implements StreamSerializer<Account> {
  @Override
  public int getTypeId() {
    return 1;
  }

  @Override
  public void write(ObjectDataOutput out, Account account) throws IOException {
    out.writeInt(account.branch());
    out.writeLong(account.number());
  }

  @Override
  public Account read(ObjectDataInput in) throws IOException {
    return new Account(in.readInt(), in.readLong());
  }
}
