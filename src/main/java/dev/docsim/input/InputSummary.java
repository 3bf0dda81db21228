package dev.docsim.input;

import static java.util.Objects.requireNonNull;

import dev.docsim.UserError;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.option.Option;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/**
 * What the driver keeps of one or two inputs.
 *
 * @param locations each input as the user named it
 * @param columns for each input, the kept columns, with which its documents' cells start
 * @param sharedIds whether the same id with the same text in both inputs is one document
 * @param idOrder the order of the documents of all inputs
 * @param notes for the closing summary
 * @param unusedOptions the input options that apply to none of the inputs
 */
public record InputSummary(
        Map<Side, String> locations,
        Map<Side, List<KeptColumn>> columns,
        boolean sharedIds,
        IdOrder idOrder,
        List<String> notes,
        Set<Option<?>> unusedOptions) {
    static InputSummary of(InputFiles source, Side side, List<KeptColumn> columns, List<String> notes) {
        return new InputSummary(
                Map.of(side, source.location()),
                Map.of(side, columns),
                false,
                IdOrder.OF_TEXT_IDS,
                ListUtils.union(source.notes(), notes),
                source.unusedOptions());
    }

    /** For one input, whose ids are its rows' numbers. */
    InputSummary withRowNumberIds() {
        return new InputSummary(
                locations, columns, sharedIds, new IdOrder(Set.copyOf(locations.keySet())), notes, unusedOptions);
    }

    /** The summary of both inputs. */
    InputSummary and(InputSummary other, boolean shared) {
        Map<Side, String> both = new EnumMap<>(locations);
        both.putAll(other.locations);
        Map<Side, List<KeptColumn>> allColumns = new EnumMap<>(columns);
        allColumns.putAll(other.columns);
        return new InputSummary(
                both,
                allColumns,
                shared,
                idOrder.combineWith(other.idOrder, shared),
                Stream.concat(notes.stream(), other.notes.stream()).distinct().toList(),
                unusedOptions.stream().filter(other.unusedOptions::contains).collect(Collectors.toSet()));
    }

    /** With a further side, which has not been read from files. */
    public InputSummary with(Side side, String location, List<KeptColumn> kept) {
        return and(
                new InputSummary(
                        Map.of(side, location),
                        Map.of(side, kept),
                        sharedIds,
                        IdOrder.OF_TEXT_IDS,
                        List.of(),
                        unusedOptions),
                sharedIds);
    }

    public List<KeptColumn> columns(Side side) {
        return columns.getOrDefault(side, List.of());
    }

    /** The side in which the input's partners are looked for. */
    public Side searched() {
        return Stream.of(Side.STORED, Side.CORPUS)
                .filter(locations::containsKey)
                .findFirst()
                .orElse(Side.INPUT);
    }

    /** Refuses a kept column that no input has. */
    public void checkKept() {
        for (KeptColumn column : columns(Side.INPUT)) {
            if (columns.values().stream()
                    .flatMap(List::stream)
                    .filter(each -> each.name().equals(column.name()))
                    .allMatch(each -> each.absence() != null)) {
                throw new UserError(requireNonNull(column.absence()));
            }
        }
    }
}
