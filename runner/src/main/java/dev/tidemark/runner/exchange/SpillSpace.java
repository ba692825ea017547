package dev.tidemark.runner.exchange;

import dev.tidemark.runner.flow.Block;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a job's buffers share, and the directory that takes what does not fit. Any worker
 * may use it.
 */
public final class SpillSpace {
  /** A holder spills only with this part of the limit, or files would get tiny. */
  private static final int LEAST_PART = 64;

  private final long limit;
  private final @Nullable Path checkpointDirectory;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong fileNumbers = new AtomicLong();
  private final String run = Long.toHexString(new SplittableRandom().nextLong());

  /** The blocks still needed of each file that no checkpoint has taken over. */
  private final Map<Path, AtomicInteger> files = new ConcurrentHashMap<>();

  private @Nullable Path temporaryDirectory;

  /** With checkpoints, files go to their directory, so that a checkpoint can refer to them. */
  public SpillSpace(long limit, @Nullable Path checkpointDirectory) {
    this.limit = limit;
    this.checkpointDirectory = checkpointDirectory;
  }

  /** A share for rows in transit, which are the last to spill since they soon leave anyway. */
  Share shareForRows() {
    return new Share(limit);
  }

  public Share shareForState() {
    return new Share(limit / 4 * 3);
  }

  /** One holder's part of the memory. */
  public final class Share {
    private final long threshold;
    private long bytes;

    private Share(long threshold) {
      this.threshold = threshold;
    }

    /** Sets what the holder takes, and returns whether it should spill. */
    public boolean set(long now) {
      long total = now == bytes ? used.get() : used.addAndGet(now - bytes);
      bytes = now;
      return total > threshold && now > limit / LEAST_PART;
    }
  }

  /** A new file, open for blocks. */
  public final class File implements Closeable {
    private final Path path;
    private final FileChannel channel;
    private final AtomicInteger needed = new AtomicInteger();

    private File(Path path) throws IOException {
      this.path = path;
      files.put(path, needed);
      channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    public Block append(byte[] bytes) throws IOException {
      needed.incrementAndGet();
      try {
        return Block.append(path, channel, bytes);
      } catch (IOException e) {
        throw new IOException("Cannot spill to " + path + ": " + e.getMessage(), e);
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  public File newFile() throws IOException {
    return new File(directory().resolve("rows-" + run + "-" + fileNumbers.incrementAndGet()));
  }

  private synchronized Path directory() throws IOException {
    if (checkpointDirectory != null) {
      return checkpointDirectory;
    }
    if (temporaryDirectory == null) {
      temporaryDirectory = Files.createTempDirectory("tidemark-spill-");
    }
    return temporaryDirectory;
  }

  /** Says that a block has been read for the last time. A file goes with its last block. */
  public void release(Block block) throws IOException {
    AtomicInteger needed = files.get(block.file());
    if (needed != null && needed.decrementAndGet() == 0) {
      files.remove(block.file());
      Files.delete(block.file());
    }
  }

  /** Leaves a file to the checkpoints, which remove it once none refers to it. */
  public void handOver(Path file) {
    files.remove(file);
  }

  public synchronized void close() throws IOException {
    for (Path file : files.keySet()) {
      Files.deleteIfExists(file);
    }
    if (temporaryDirectory != null) {
      Files.deleteIfExists(temporaryDirectory);
    }
  }
}
