package dev.tidemark.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFileTest {
  @TempDir Path dir;

  @Test
  void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(dir.resolve("out.csv"), "old");
    assertThatThrownBy(
            () ->
                OutputFile.replace(
                    file,
                    false,
                    out -> {
                      out.write('x');
                      throw new IOException("disk full");
                    }))
        .hasMessage("disk full");
    assertThat(file).hasContent("old");
    assertThat(dir.toFile().list()).containsExactly("out.csv");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aResumedRunCutsOffWhatFollowedItsCheckpoint(boolean killedAfterFinishing)
      throws IOException {
    Path path = dir.resolve("out.csv");
    long checkpointed;
    try (OutputFile first = new OutputFile(path, false, true, 0)) {
      checkpointed = first.append(out -> out.write('a'));
      first.append(out -> out.write("bbb".getBytes(UTF_8)));
      assertThat(path).doesNotExist();
      if (killedAfterFinishing) {
        first.publish();
      }
    }
    try (OutputFile second = new OutputFile(path, false, true, checkpointed)) {
      second.append(out -> out.write('b'));
      second.publish();
    }
    assertThat(path).hasContent("ab");
    assertThat(dir.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void resultsThatWentMissingAreNotPassedOver() {
    assertThatThrownBy(() -> new OutputFile(dir.resolve("out.csv"), true, true, 10))
        .hasMessageContaining("no longer in");
  }

  @Test
  void aLinkStaysALinkAndAPrivateFileStaysPrivate() throws IOException {
    Path real = Files.writeString(dir.resolve("real.csv"), "old");
    var owner = java.nio.file.attribute.PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(real, owner);
    Path link = Files.createSymbolicLink(dir.resolve("link.csv"), real);
    OutputFile.replace(link, false, out -> out.write('x'));
    assertThat(link).isSymbolicLink().hasContent("x");
    assertThat(Files.getPosixFilePermissions(real)).isEqualTo(owner);
  }
}
