package dev.tidemark.cli.run;

import dev.tidemark.cli.classpath.SourceCompiler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets a command finish after SIGINT or SIGTERM. The runner's own shutdown hook stops the job; this
 * one holds the JVM until the summary is out, and then ends it with the command's status.
 */
public final class Shutdown {
  private static final CompletableFuture<Integer> status = new CompletableFuture<>();
  private static final CompletableFuture<Boolean> signal = new CompletableFuture<>();
  private static final Thread hook = new Thread(Shutdown::finish, "tidemark-exit");
  private static final AtomicBoolean ownProcess = new AtomicBoolean();

  private Shutdown() {}

  /** Says that this JVM runs one command, and so is that command's to end. */
  public static void commandStarted() {
    ownProcess.set(true);
  }

  /** Lets a waiting shutdown go on. An ordinary exit needs no hook. */
  public static void commandEnded(int exitStatus) {
    status.complete(exitStatus);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and now has its status.
    }
  }

  static void waitForCommand() {
    if (ownProcess.getAndSet(false)) {
      Runtime.getRuntime().addShutdownHook(hook);
    }
  }

  /** Says what it waits for, and waits, unless the signal has come already. */
  static void awaitSignal(String notice) {
    if (!signal.isDone()) {
      System.err.println(notice);
    }
    signal.join();
  }

  private static void finish() {
    signal.complete(true);
    int exitStatus = status.join();
    System.out.flush();
    SourceCompiler.deleteJars();
    Runtime.getRuntime().halt(exitStatus);
  }
}
