package dev.tidemark.it.flink;

import static java.nio.file.StandardOpenOption.APPEND;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JobManager and two TaskManagers, each a process that has Flink but no Beam and no Tidemark. */
final class FlinkCluster implements AutoCloseable {
  private final int restPort = Ports.free();
  private final Path directory;
  private final String classPath;
  private final Child jobManager;
  private final List<Child> taskManagers = new ArrayList<>();

  FlinkCluster(Path directory) throws IOException {
    this.directory = directory;
    Path config = directory.resolve("config.yaml");
    Files.copy(Project.root().resolve("integration-tests/servers/flink/config.yaml"), config);
    Files.write(
        config,
        List.of(
            "rest.port: " + restPort,
            "jobmanager.rpc.port: " + Ports.free(),
            "io.tmp.dirs: " + directory),
        APPEND);
    String jars =
        Child.run(
            "classpath", directory, Tidemark.command(List.of("classpath", "--with", "flink")));
    classPath =
        Stream.of(jars.strip().split(File.pathSeparator))
            .filter(jar -> !Path.of(jar).getFileName().toString().matches(".*(beam|tidemark).*"))
            .collect(Collectors.joining(File.pathSeparator));
    jobManager = start("jobmanager", "entrypoint.StandaloneSessionClusterEntrypoint");
    for (int i = 0; i < 2; i++) {
      taskManagers.add(start("taskmanager", "taskexecutor.TaskManagerRunner"));
    }
    jobManager.await(
        "both TaskManagers had joined", () -> ask("overview").path("taskmanagers").asInt() == 2);
  }

  /** The flags that send a job here. */
  List<String> flags() {
    return List.of(
        "--runner=FlinkRunner", "--flinkMaster=" + Ports.HOST + ":" + restPort, "--parallelism=2");
  }

  void killTaskManager() {
    taskManagers.remove(0).kill();
  }

  /** One of the running job's checkpoint counts, such as "completed" or "restored". */
  int checkpoints(String count) {
    for (JsonNode job : ask("jobs").path("jobs")) {
      if (job.path("status").asText().equals("RUNNING")) {
        return ask("jobs/" + job.path("id").asText() + "/checkpoints")
            .path("counts")
            .path(count)
            .asInt();
      }
    }
    return 0;
  }

  @Override
  public void close() {
    taskManagers.forEach(Child::close);
    jobManager.close();
  }

  private JsonNode ask(String resource) {
    try (InputStream answer =
        URI.create("http://" + Ports.HOST + ":" + restPort + "/" + resource).toURL().openStream()) {
      return new ObjectMapper().readTree(answer);
    } catch (IOException notUpYet) {
      return MissingNode.getInstance();
    }
  }

  private Child start(String name, String main) {
    return Child.start(
        name,
        directory,
        List.of(
            Project.jdk("java"),
            "-Xmx512m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + directory,
            "-cp",
            classPath,
            "org.apache.flink.runtime." + main,
            "--configDir",
            directory.toString()));
  }
}
