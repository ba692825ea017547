package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;

/** Looks at files before a job runs, to settle their schema and to refuse unknown columns early. */
final class Survey {
  private static final long SMALLEST_PIECE = 4 << 20;

  private final RowFormat format;
  private final List<? extends RowPlan.Input> files;

  /** Work on one open file. It returns false to stop the survey. */
  private interface Look {
    boolean at(RowDecoder decoder) throws IOException;
  }

  /** The records of a file that start in {@code [from, to)}. */
  private record Piece(RowPlan.Input file, long from, long to) {}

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
    RowPlan plan = new RowPlan(format, RowPlan.select(format, name -> FieldType.STRING));
    List<Schema.Field> fields;
    try {
      fields = guess(plan, pieces(plan).parallelStream());
    } catch (InputException somewhere) {
      // Only a reading from the top meets the first fault, and knows its line.
      fields = guess(plan, files.stream().map(file -> new Piece(file, 0, Long.MAX_VALUE)));
    }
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

  private List<Piece> pieces(RowPlan plan) {
    List<Piece> pieces = new ArrayList<>();
    for (RowPlan.Input file : files) {
      long each =
          Math.max(SMALLEST_PIECE, file.size() / Runtime.getRuntime().availableProcessors());
      long from = 0;
      try {
        for (; file.size() - from >= 2 * each && plan.canSplit(file); from += each) {
          pieces.add(new Piece(file, from, from + each));
        }
      } catch (IOException e) {
        throw new InputException("read " + file.name(), e);
      }
      pieces.add(new Piece(file, from, Long.MAX_VALUE));
    }
    return pieces;
  }

  private List<Schema.Field> guess(RowPlan plan, Stream<Piece> pieces) {
    SchemaGuess guess = new SchemaGuess();
    pieces
        .map(piece -> Map.entry(piece, columnsOf(plan, piece)))
        .forEachOrdered(found -> guess.add(found.getValue(), found.getKey().from == 0));
    return guess.fields();
  }

  private Map<String, TypeGuess> columnsOf(RowPlan plan, Piece piece) {
    Map<String, TypeGuess> columns = new LinkedHashMap<>();
    lookAt(
        plan,
        piece.file,
        decoder -> {
          PieceGuess guess = new PieceGuess(format, decoder);
          decoder.startAt(piece.from);
          visitAll(decoder, guess, piece.to, () -> true);
          columns.putAll(guess.columns);
          return true;
        });
    return columns;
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
            visitAll(decoder, visitor, Long.MAX_VALUE, () -> !missing.isEmpty());
          }
          return true;
        });
    if (!missing.isEmpty() && !known.isEmpty()) {
      throw new InputException(
          Names.unknown(files.get(0).name(), missing.iterator().next(), known));
    }
  }

  private static void visitAll(
      RowDecoder decoder, RowDecoder.CellVisitor visitor, long before, BooleanSupplier goOn)
      throws IOException {
    while (goOn.getAsBoolean()) {
      try {
        if (!decoder.advance(before)) {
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
      if (!lookAt(plan, file, look)) {
        return;
      }
    }
  }

  private static boolean lookAt(RowPlan plan, RowPlan.Input file, Look look) {
    try (Decoder decoder = plan.open(file.name(), file.open(), Decoder.Origin.FILE)) {
      return !decoder.prepare() || look.at((RowDecoder) decoder);
    } catch (IOException e) {
      throw new InputException("read " + file.name(), e);
    }
  }
}
