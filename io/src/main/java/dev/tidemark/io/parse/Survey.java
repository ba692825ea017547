package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;

/** Looks at files before a job runs, to settle their schema and to refuse unknown columns early. */
final class Survey {
  private final RowFormat format;
  private final List<? extends RowPlan.Input> files;

  /** Work on one open file. It returns false to stop the survey. */
  private interface Look {
    boolean at(RowDecoder decoder) throws IOException;
  }

  Survey(RowFormat format, List<? extends RowPlan.Input> files) {
    this.format = format;
    this.files = files;
  }

  RowPlan plan() {
    if (format.columns == null && format.declared == null) {
      return new RowPlan(format, infer());
    }
    RowPlan draft = RowPlan.ofStream(format);
    RowPlan plan = new RowPlan(format, RowPlan.select(format, name -> orderedType(draft, name)));
    checkColumns(plan);
    return plan;
  }

  /** Reads every row, so that no later value can contradict a type. */
  private List<Schema.Field> infer() {
    SchemaGuess guess = new SchemaGuess(format);
    forEachFile(
        new RowPlan(format, RowPlan.select(format, name -> FieldType.STRING)),
        decoder -> {
          guess.startFile(decoder);
          visitAll(decoder, guess, () -> true);
          return true;
        });
    List<Schema.Field> fields = guess.fields();
    List<String> names = fields.stream().map(Schema.Field::getName).toList();
    if (format.time != null) {
      int[] at = Names.find(format.time, names);
      if (at.length == 0) {
        throw new InputException(Names.unknown(files.get(0).name(), format.time, names));
      }
      fields.set(at[0], Schema.Field.of(format.time, FieldType.DATETIME));
    }
    return fields;
  }

  /** Numbers, times or text: whichever most of the first values are. */
  private FieldType orderedType(RowPlan draft, String column) {
    List<FieldType> type = new ArrayList<>();
    forEachFile(
        draft,
        decoder -> {
          Sample sample = decoder.sample();
          List<String> cells = sample.cells(column);
          if (!cells.isEmpty()) {
            NumberParser numbers = new NumberParser(DecimalMark.POINT);
            TimeParser times = new TimeParser(format, cells);
            if (mostly(cells, b -> numbers.parse(b, 0, b.length))
                || DecimalMark.shownBy(cells) != null) {
              type.add(FieldType.DECIMAL);
            } else {
              type.add(
                  mostly(cells, b -> times.parse(b, 0, b.length))
                      ? FieldType.DATETIME
                      : FieldType.STRING);
            }
          }
          return type.isEmpty();
        });
    return type.isEmpty() ? FieldType.DECIMAL : type.get(0);
  }

  /** Whether half of the cells parse, or are only in doubt: reading those will ask for a flag. */
  private static boolean mostly(List<String> cells, Consumer<byte[]> parser) {
    int good = 0;
    for (String cell : cells) {
      try {
        parser.accept((cell.isEmpty() ? "0" : cell).getBytes(UTF_8));
        good++;
      } catch (BadValue fault) {
        good += fault.reason.startsWith("could ") ? 1 : 0;
      }
    }
    return good * 2 >= cells.size();
  }

  /** A header is checked as it is read. A JSON field may first appear in any record of any file. */
  private void checkColumns(RowPlan plan) {
    Set<String> missing = new LinkedHashSet<>(plan.names());
    Set<String> known = new LinkedHashSet<>();
    forEachFile(
        plan,
        decoder -> {
          if (decoder instanceof JsonDecoder) {
            RowDecoder.CellVisitor visitor =
                (name, bytes, from, to, token) -> {
                  if (known.size() < 10_000 ? known.add(name) : !known.contains(name)) {
                    missing.removeIf(wanted -> Names.covers(wanted, name));
                  }
                };
            visitAll(decoder, visitor, () -> !missing.isEmpty());
          }
          return true;
        });
    if (!missing.isEmpty() && !known.isEmpty()) {
      throw new InputException(
          Names.unknown(files.get(0).name(), missing.iterator().next(), known));
    }
  }

  private static void visitAll(
      RowDecoder decoder, RowDecoder.CellVisitor visitor, BooleanSupplier goOn) throws IOException {
    while (goOn.getAsBoolean()) {
      try {
        if (!decoder.advance(Long.MAX_VALUE)) {
          return;
        }
        decoder.visit(visitor);
      } catch (BadValue reportedWhenRead) {
        // The job stops at this record, or rejects it.
      }
    }
  }

  private void forEachFile(RowPlan plan, Look look) {
    for (RowPlan.Input file : files) {
      try (Decoder decoder = plan.open(file.name(), file.open(), Decoder.Origin.FILE)) {
        if (decoder.prepare() && !look.at((RowDecoder) decoder)) {
          return;
        }
      } catch (IOException e) {
        throw new InputException("read " + file.name(), e);
      }
    }
  }
}
