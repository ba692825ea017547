package dev.tidemark.runner.translate;

import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.ShardedKey;
import org.apache.beam.sdk.values.KV;

/** The few DoFns that the translator puts into a pipeline itself. */
final class Substitutes {
  private Substitutes() {}

  /**
   * Gives each key one shard. Beam's own choice is one for each thread and process, which makes
   * batches smaller and leaves their state stranded after a restart.
   */
  static final class OneShard extends DoFn<Object, Object> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element Object row, OutputReceiver<Object> out) {
      KV<?, ?> pair = (KV<?, ?>) row;
      out.output(KV.of(ShardedKey.of(pair.getKey(), new byte[0]), pair.getValue()));
    }
  }

  /**
   * Passes rows through their coder. Assertions are written against what other runners give them,
   * which is decoded: a field that the coder leaves out is gone, and a Row has the coder's schema.
   */
  static final class Recode extends DoFn<Object, Object> {
    private static final long serialVersionUID = 1;

    private final Coder<Object> coder;

    Recode(Coder<Object> coder) {
      this.coder = coder;
    }

    @ProcessElement
    public void process(@Element Object row, OutputReceiver<Object> out) throws CoderException {
      out.output(CoderUtils.clone(coder, row));
    }
  }
}
