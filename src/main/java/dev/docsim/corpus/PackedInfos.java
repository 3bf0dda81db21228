package dev.docsim.corpus;

import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.engine.KeyLookup;
import dev.docsim.engine.PackedStrings;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.document.DocumentInfo;
import dev.docsim.input.file.Side;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** The ids, sides, labels and kept cells of some documents, in a few arrays. Immutable. */
@SuppressWarnings("EnumOrdinal")
public final class PackedInfos implements Serializable {
    private static final Side[] SIDES = Side.values();

    /** A document's fields start with its id, its label, its decoding and its title. Its cells follow. */
    private static final int FIRST_CELL = 4;

    private static final PackedStrings NO_DECODING_OR_TITLE = PackedStrings.of(List.of("", ""));

    private final PackedStrings fields;

    /** Where each document's fields start. */
    private final int[] starts;

    private final byte[] sides;
    private final long[] strata;

    PackedInfos(List<DocumentInfo> infos) {
        PackedStrings.Builder packed = new PackedStrings.Builder();
        starts = new int[infos.size() + 1];
        sides = new byte[infos.size()];
        strata = infos.stream().mapToLong(DocumentInfo::stratum).toArray();
        for (int position = 0; position < sides.length; position++) {
            DocumentInfo info = infos.get(position);
            packed.add(info.id());
            packed.add(info.label());
            packed.add(info.decoding().pack());
            packed.add(info.title());
            info.cells().forEach(packed::add);
            starts[position + 1] = starts[position] + FIRST_CELL + info.cells().size();
            sides[position] = (byte) info.side().ordinal();
        }
        fields = packed.build();
    }

    /**
     * Copies {@code size} documents for a result's rows, each from the table and row that {@code sources} gives for its
     * position. Their decodings and titles are left empty, since no row shows them.
     */
    public PackedInfos(int size, IntFunction<KeyLookup.Found<PackedInfos>> sources) {
        PackedStrings.Builder packed = new PackedStrings.Builder();
        starts = new int[size + 1];
        sides = new byte[size];
        strata = new long[size];
        for (int position = 0; position < size; position++) {
            KeyLookup.Found<PackedInfos> source = sources.apply(position);
            PackedInfos table = source.table();
            int first = table.starts[source.row()];
            packed.addAll(table.fields, first, first + 2);
            packed.addAll(NO_DECODING_OR_TITLE, 0, 2);
            packed.addAll(table.fields, first + FIRST_CELL, table.starts[source.row() + 1]);
            starts[position + 1] = starts[position] + table.starts[source.row() + 1] - table.starts[source.row()];
            sides[position] = table.sides[source.row()];
            strata[position] = table.strata[source.row()];
        }
        fields = packed.build();
    }

    private PackedInfos(PackedStrings fields, int[] starts, byte[] sides, long[] strata) {
        this.strata = strata;
        this.fields = fields;
        this.starts = starts;
        this.sides = sides;
    }

    /** Reads what {@link #write} wrote. */
    public PackedInfos(ArrayReader in) {
        fields = PackedStrings.read(in);
        starts = in.ints();
        sides = in.bytes();
        strata = in.longs();
    }

    public void write(ArrayWriter out) throws IOException {
        fields.write(out);
        out.write(starts);
        out.write(sides);
        out.write(strata);
    }

    public PackedInfos select(int[] positions) {
        return new PackedInfos(positions.length, i -> new KeyLookup.Found<>(this, positions[i]));
    }

    /** Some documents as those of a stored run, with only the chosen cells. */
    public PackedInfos asStored(int[] positions, int[] cells) {
        PackedStrings.Builder packed = new PackedStrings.Builder();
        for (int position : positions) {
            for (int field = 0; field < FIRST_CELL + cells.length; field++) {
                packed.add(
                        fields,
                        starts[position] + (field < FIRST_CELL ? field : FIRST_CELL + cells[field - FIRST_CELL]));
            }
        }
        int[] newStarts = new int[positions.length + 1];
        Arrays.setAll(newStarts, i -> i * (FIRST_CELL + cells.length));
        byte[] newSides = new byte[positions.length];
        Arrays.fill(newSides, (byte) Side.STORED.ordinal());
        return new PackedInfos(
                packed.build(),
                newStarts,
                newSides,
                Arrays.stream(positions).mapToLong(this::stratum).toArray());
    }

    public int size() {
        return sides.length;
    }

    public String id(int position) {
        return fields.get(starts[position]);
    }

    public String label(int position) {
        return fields.get(starts[position] + 1);
    }

    public String title(int position) {
        return fields.get(starts[position] + 3);
    }

    DecodingReport decoding(int position) {
        return DecodingReport.unpack(fields.get(starts[position] + 2));
    }

    public List<String> cells(int position) {
        String[] cells = new String[starts[position + 1] - starts[position] - FIRST_CELL];
        Arrays.setAll(cells, cell -> fields.get(starts[position] + FIRST_CELL + cell));
        return Arrays.asList(cells);
    }

    /** See {@link DocumentInfo}. */
    public long stratum(int position) {
        return strata[position];
    }

    public Side side(int position) {
        return SIDES[sides[position]];
    }
}
