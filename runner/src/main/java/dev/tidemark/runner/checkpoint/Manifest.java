package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.joda.time.Instant;

/**
 * The one file that says what a checkpoint is: eight letters, the format's version, the content and
 * a checksum of all that. Only the content may differ between formats. Replacing it is what
 * publishes a checkpoint.
 *
 * @param id 0 in a directory that has had no checkpoint yet
 * @param batch the number of the next batch
 */
record Manifest(long id, long batch, long time, boolean finished, List<Part> parts) {
  static final int FORMAT = 1;
  static final Manifest NONE = new Manifest(0, 0, 0, false, List.of());

  private static final byte[] MAGIC = "TIDEMARK".getBytes(StandardCharsets.US_ASCII);
  private static final int HEADER = MAGIC.length + Integer.BYTES;

  /**
   * One operator's share.
   *
   * @param head what it wrote to {@link Snapshot#head}
   * @param shown what {@code tidemark state} prints, since state cannot be read without the job
   */
  record Part(
      StepIdentity identity,
      long outputWatermark,
      long dropped,
      Input head,
      Chain chain,
      List<Block> referred,
      CheckpointSummary.Step shown) {}

  /**
   * The blocks of an operator's last full snapshot and of each later one.
   *
   * @param baseBytes the size of the full one
   */
  record Chain(List<Block> blocks, long baseBytes) {
    static final Chain EMPTY = new Chain(List.of(), 0);
    private static final long SLACK_BYTES = 64 << 10;
    private static final int MOST_FILES = 256;

    /**
     * Whether a full snapshot is better than one more of changes: those outweigh the base, or take
     * many files, or keep files in which other operators' old state outweighs the chain.
     */
    boolean needsRewriting(Map<Path, Long> deadBytes) {
      List<Path> files = blocks.stream().map(Block::file).distinct().toList();
      long dead = files.stream().mapToLong(file -> deadBytes.getOrDefault(file, 0L)).sum();
      return bytes() > 2 * baseBytes + SLACK_BYTES
          || files.size() >= MOST_FILES
          || dead > bytes() + SLACK_BYTES;
    }

    private long bytes() {
      return blocks.stream().mapToLong(Block::length).sum();
    }
  }

  Stream<Block> blocks() {
    return parts.stream()
        .flatMap(part -> Stream.concat(part.chain().blocks().stream(), part.referred().stream()));
  }

  Set<Path> files() {
    return blocks().map(Block::file).collect(Collectors.toSet());
  }

  /** The bytes of each state file that no chain needs any more. */
  Map<Path, Long> deadBytes() {
    Map<Path, Long> bytes =
        parts.stream()
            .flatMap(part -> part.chain().blocks().stream())
            .collect(
                Collectors.groupingBy(
                    Block::file, HashMap::new, Collectors.summingLong(Block::length)));
    bytes.replaceAll((file, needed) -> file.toFile().length() - needed);
    return bytes;
  }

  byte[] encode() throws IOException {
    Output out = new Output();
    out.write(ByteBuffer.allocate(HEADER).put(MAGIC).putInt(FORMAT).array());
    out.number(id);
    out.number(batch);
    out.number(time);
    out.flag(finished);
    Map<Path, Integer> files = new HashMap<>();
    out.number(parts.size());
    for (Part part : parts) {
      writeTexts(
          out, List.of(part.identity().name(), part.identity().shape(), part.identity().input()));
      out.number(part.outputWatermark());
      out.number(part.dropped());
      out.bytes(part.head().all());
      writeBlocks(out, part.chain().blocks(), files);
      out.number(part.chain().baseBytes());
      writeBlocks(out, part.referred(), files);
      out.text(part.shown().label());
      out.flag(part.shown().internal());
      out.number(part.shown().watermark().getMillis());
      writeTexts(out, part.shown().positions());
      out.number(part.shown().stateRows());
      writeTexts(out, part.shown().firstRows());
    }
    byte[] body = out.take();
    return ByteBuffer.allocate(body.length + Integer.BYTES)
        .put(body)
        .putInt(Block.checksum(body, body.length))
        .array();
  }

  static Manifest decode(Path file, byte[] bytes) throws IOException {
    int length = bytes.length - Integer.BYTES;
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    if (length < HEADER || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw new IOException(file + " does not begin as a checkpoint does");
    }
    if (buffer.getInt(length) != Block.checksum(bytes, length)) {
      throw new IOException(file + " has a wrong checksum");
    }
    int format = buffer.getInt(MAGIC.length);
    if (format > FORMAT) {
      throw new CheckpointException(
          "%s has format %d, from a newer Tidemark; this one reads formats up to %d"
              .formatted(file, format, FORMAT));
    }
    Input in = new Input(Arrays.copyOfRange(bytes, HEADER, length));
    Manifest manifest =
        new Manifest(in.number(), in.number(), in.number(), in.flag(), new ArrayList<>());
    List<Path> files = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      List<String> texts = readTexts(in);
      StepIdentity identity = new StepIdentity(texts.get(0), texts.get(1), texts.get(2));
      manifest.parts.add(
          new Part(
              identity,
              in.number(),
              in.number(),
              new Input(in.bytes()),
              new Chain(readBlocks(in, file, files), in.number()),
              readBlocks(in, file, files),
              new CheckpointSummary.Step(
                  identity.name(),
                  in.text(),
                  in.flag(),
                  Instant.ofEpochMilli(in.number()),
                  readTexts(in),
                  in.number(),
                  readTexts(in))));
    }
    return manifest;
  }

  /** A file is named where it first appears, and numbered after that. */
  private static void writeBlocks(Output out, List<Block> blocks, Map<Path, Integer> files)
      throws IOException {
    out.number(blocks.size());
    for (Block block : blocks) {
      Integer known = files.putIfAbsent(block.file(), files.size());
      out.number(known == null ? files.size() - 1 : known);
      if (known == null) {
        out.text(block.file().getFileName().toString());
      }
      out.number(block.offset());
      out.number(block.length());
      out.number(block.checksum());
    }
  }

  private static List<Block> readBlocks(Input in, Path manifest, List<Path> files)
      throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      int file = in.count();
      if (file == files.size()) {
        String name = in.text();
        if (!CheckpointDirectory.isDataFile(name)) {
          throw new IOException(manifest + " names a file that is no part of a checkpoint");
        }
        files.add(manifest.resolveSibling(name));
      }
      blocks.add(new Block(files.get(file), in.number(), in.count(), in.count()));
    }
    return blocks;
  }

  private static void writeTexts(Output out, List<String> texts) throws IOException {
    ListCoder.of(StringUtf8Coder.of()).encode(texts, out);
  }

  private static List<String> readTexts(Input in) throws IOException {
    return ListCoder.of(StringUtf8Coder.of()).decode(in);
  }
}
