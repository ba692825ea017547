package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.CheckpointException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A directory that one job has locked for its checkpoints. It holds only the latest: going back to
 * an older one could write results twice.
 */
final class CheckpointDirectory implements Closeable {
  private static final String MANIFEST = "checkpoint";
  private static final String LOCK = "lock";
  private static final String NEXT_MANIFEST = "checkpoint.next";
  private static final Pattern URL = Pattern.compile("\\p{Alpha}[\\w+.-]+:/");
  private static final Pattern DATA_FILE = Pattern.compile("state-\\d+|rows-[0-9a-f]+-\\d+");

  /** Closing any channel to a file drops the process's lock on it, so none may be opened twice. */
  private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

  final Path path;
  private final Path realPath;
  private final FileChannel lock;

  CheckpointDirectory(Path path) throws IOException {
    if (URL.matcher(path.toString()).lookingAt()) {
      throw new CheckpointException(
          "The checkpoint directory must be a local path, but " + path + " is a URL");
    }
    this.path = path;
    this.realPath = Files.createDirectories(path).toRealPath();
    if (!LOCKED.add(realPath)) {
      throw inUse();
    }
    try {
      lock =
          FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw inUse();
      }
    } catch (IOException | CheckpointException e) {
      LOCKED.remove(realPath);
      throw e;
    }
  }

  private CheckpointException inUse() {
    return new CheckpointException("Another job is using the checkpoint directory " + path);
  }

  static boolean isDataFile(String name) {
    return DATA_FILE.matcher(name).matches();
  }

  private static List<Path> dataFiles(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> isDataFile(file.getFileName().toString())).toList();
    }
  }

  static Manifest read(Path directory) {
    Path file = directory.resolve(MANIFEST);
    try {
      if (Files.exists(file)) {
        return Manifest.decode(file, Files.readAllBytes(file));
      }
      // A job publishes an empty manifest before any data, and then marks the lock file as used.
      if (!dataFiles(directory).isEmpty() || directory.resolve(LOCK).toFile().length() > 0) {
        throw new IOException(file + " is missing");
      }
      return Manifest.NONE;
    } catch (IOException e) {
      throw damaged(directory, e);
    }
  }

  /** Reads the manifest and checks each of its blocks. */
  static Manifest readChecked(Path directory) {
    while (true) {
      Manifest manifest = read(directory);
      try {
        for (Block block : manifest.blocks().toList()) {
          block.read();
        }
        return manifest;
      } catch (IOException e) {
        // Unless a running job has replaced the checkpoint meanwhile.
        if (read(directory).id() == manifest.id()) {
          throw damaged(directory, e);
        }
      }
    }
  }

  private static CheckpointException damaged(Path directory, IOException cause) {
    return new CheckpointException(
        "The checkpoint in %s is damaged: %s. Restore the directory from a backup, or remove it and the job's output to start afresh."
            .formatted(directory, cause.getMessage()),
        cause);
  }

  /** Removes what an unfinished checkpoint left, and makes sure that there is a manifest. */
  void tidy(Manifest current) throws IOException {
    Set<Path> needed = current.files();
    for (Path file : dataFiles(path)) {
      if (!needed.contains(file)) {
        Files.delete(file);
      }
    }
    if (current.id() == 0) {
      publish(current, current);
    }
    lock.write(ByteBuffer.wrap(new byte[] {'\n'}), 0);
  }

  Path stateFile(long id) {
    return path.resolve("state-" + id);
  }

  /** Makes {@code next} durable, and then removes the files that only {@code before} needed. */
  long publish(Manifest next, Manifest before) throws IOException {
    Set<Path> old = before.files();
    Set<Path> needed = next.files();
    for (Path file : needed) {
      if (!old.contains(file)) {
        sync(file);
      }
    }
    byte[] bytes = next.encode();
    Path draft = Files.write(path.resolve(NEXT_MANIFEST), bytes);
    sync(draft);
    if (!old.containsAll(needed)) {
      sync(path);
    }
    Files.move(draft, path.resolve(MANIFEST), StandardCopyOption.ATOMIC_MOVE);
    sync(path);
    for (Path file : old) {
      if (!needed.contains(file)) {
        Files.deleteIfExists(file);
      }
    }
    return bytes.length;
  }

  private static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      lock.close();
    } finally {
      LOCKED.remove(realPath);
    }
  }
}
