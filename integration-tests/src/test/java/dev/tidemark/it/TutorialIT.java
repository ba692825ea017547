package dev.tidemark.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pages show what their commands print. {@code -Dgolden.update} brings them up to date. */
class TutorialIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```console\n\\$ ([^\n]*)\n(.*?)```");
  private static final Pattern BATCH = Pattern.compile("\\(Batch = \\d+\\)");

  @ParameterizedTest
  @CsvSource({"docs/tutorial.md, 5", "README.md, 1"})
  void everyCommandPrintsWhatIsShown(String page, int commands) throws IOException {
    Path file = Project.root().resolve(page);
    String shown = Files.readString(file);
    assertThat(BLOCK.matcher(shown).results()).hasSizeGreaterThanOrEqualTo(commands);

    String current = BLOCK.matcher(shown).replaceAll(block -> Matcher.quoteReplacement(run(block)));

    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(file, current);
    }
    assertThat(Files.readString(file)).isEqualTo(current);
  }

  private static String run(MatchResult block) {
    List<String> words = List.of(block.group(1).split(" ", -1));
    try (Child child =
        words.get(0).equals("./tidemark")
            ? Tidemark.start(Project.root(), words.subList(1, words.size()))
            : Child.start(words.get(0), Project.root(), words)) {
      String output = child.awaitSuccess().stdout();
      return "```console\n$ " + block.group(1) + "\n" + excerpt(output, block.group(2)) + "```";
    }
  }

  /** Of the console's output, the batches that the tutorial shows. */
  private static String excerpt(String output, String shown) {
    if (!BATCH.matcher(output).find()) {
      return output;
    }
    StringBuilder excerpt = new StringBuilder();
    boolean skipping = false;
    for (String batch : output.strip().split("\n\n", -1)) {
      boolean wanted = BATCH.matcher(batch).results().anyMatch(n -> shown.contains(n.group()));
      excerpt.append(wanted ? batch + "\n\n" : skipping ? "" : "...\n");
      skipping = !wanted;
    }
    return excerpt.toString();
  }
}
