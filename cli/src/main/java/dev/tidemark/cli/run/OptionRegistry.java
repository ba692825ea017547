package dev.tidemark.cli.run;

import dev.tidemark.runner.TidemarkOptions;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/**
 * Beam's list of the options that a command line may name. On first use Beam checks each interface
 * on it against all the others, which is nearly half of a small job's time. An interface that is
 * not on the list still works through {@code options.as}.
 */
final class OptionRegistry {
  private OptionRegistry() {}

  /** Starts the list with Tidemark's options alone. Beam must not have used it yet. */
  static void listOwnOnly() {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(new WithoutRegistrars(usual));
    try {
      PipelineOptionsFactory.register(TidemarkOptions.class);
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private static final class WithoutRegistrars extends ClassLoader {
    WithoutRegistrars(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return name.equals("META-INF/services/" + PipelineOptionsRegistrar.class.getName())
          ? Collections.emptyEnumeration()
          : super.getResources(name);
    }
  }
}
