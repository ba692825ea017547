package dev.tidemark.dstream;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.jspecify.annotations.Nullable;

/** What this module knows about runners, by name, since it depends on none. */
final class Runners {
  private static final String TIDEMARK = "dev.tidemark.runner.Tidemark";
  private static final String DIRECT = "org.apache.beam.runners.direct.Direct";
  private static final String FLINK = "org.apache.beam.runners.flink.Flink";

  /** Options with the same name share a value, so this is a view of Tidemark's. */
  public interface CheckpointOptions extends PipelineOptions {
    @Nullable String getCheckpointDir();

    void setCheckpointDir(@Nullable String directory);
  }

  private Runners() {}

  /** A pipeline that runs on Tidemark, if that is there and the options name no runner. */
  static Pipeline createPipeline(PipelineOptions options) {
    boolean named =
        DisplayData.from(options).items().stream().anyMatch(item -> item.getKey().equals("runner"));
    if (!named && !isStandIn(find(DIRECT + "Runner"))) {
      chooseTidemark(options);
    }
    Pipeline pipeline = Pipeline.create(options);
    if (isStandIn(options.getRunner())) {
      chooseTidemark(options);
    }
    return pipeline;
  }

  /**
   * Tidemark's launchers put an abstract class in the place of Beam's default runner. It must get
   * its turn, because it may fill in options from the command line.
   */
  private static boolean isStandIn(@Nullable Class<?> runner) {
    return runner != null && Modifier.isAbstract(runner.getModifiers());
  }

  @SuppressWarnings("unchecked") // TidemarkRunner is a PipelineRunner.
  private static void chooseTidemark(PipelineOptions options) {
    Class<?> tidemark = find(TIDEMARK + "Runner");
    if (tidemark != null) {
      options.setRunner((Class<? extends PipelineRunner<?>>) tidemark);
    }
  }

  static boolean isTidemark(PipelineOptions options) {
    return options.getRunner().getName().equals(TIDEMARK + "Runner");
  }

  static boolean isCheckpointed(PipelineOptions options) {
    return isTidemark(options) && options.as(CheckpointOptions.class).getCheckpointDir() != null;
  }

  static boolean isFlinkCluster(PipelineOptions options) {
    // The names of Flink's embedded modes are in brackets.
    return options.getRunner().getName().equals(FLINK + "Runner")
        && !String.valueOf(call(options, FLINK + "PipelineOptions", "getFlinkMaster"))
            .startsWith("[");
  }

  /** Makes {@code run} return a handle that can cancel the job, and tells whether it will. */
  static boolean detach(PipelineOptions options, boolean fromFlink) {
    if (fromFlink) {
      call(options, FLINK + "PipelineOptions", "setAttachedMode", false);
      return true;
    }
    if (options.getRunner().getName().equals(DIRECT + "Runner")) {
      call(options, DIRECT + "Options", "setBlockOnRun", false);
      return true;
    }
    return false;
  }

  /** Calls a method of {@code TidemarkResult}. */
  static void callTidemark(PipelineResult result, String method) {
    call(result, TIDEMARK + "Result", method);
  }

  private static @Nullable Object call(
      Object target, String typeName, String methodName, Object... arguments) {
    try {
      Class<?> type = Class.forName(typeName, false, ReflectHelpers.findClassLoader());
      Object view =
          target instanceof PipelineOptions options
              ? options.as(type.asSubclass(PipelineOptions.class))
              : target;
      for (Method method : type.getMethods()) {
        if (method.getName().equals(methodName)) {
          return method.invoke(view, arguments);
        }
      }
      throw new NoSuchMethodException(methodName);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of " + typeName + " is not supported", e);
    }
  }

  private static @Nullable Class<?> find(String name) {
    try {
      return Class.forName(name, false, ReflectHelpers.findClassLoader());
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }
}
