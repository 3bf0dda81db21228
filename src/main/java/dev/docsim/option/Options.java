package dev.docsim.option;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** The values of a run's options: what the user gave, over a preset's values, over the defaults. Immutable. */
public final class Options {
    private final List<Option<?>> known;
    private final Map<String, String> given;
    private final Map<String, String> preset;

    private Options(List<Option<?>> known, Map<String, String> given, Map<String, String> preset) {
        this.known = known;
        this.given = given;
        this.preset = preset;
    }

    /** Takes values by their options' names, and refuses an unknown name or a wrong value. */
    public static Options of(List<Option<?>> known, Map<String, String> given) {
        given.forEach((name, value) -> find(known, name)
                .orElseThrow(() -> new UserError("There is no option '" + name + "'. Did you mean '"
                        + nearest(name, known.stream().map(Option::name).toList()) + "'?"))
                .parse(value));
        return new Options(known, new TreeMap<>(given), Map.of());
    }

    public static Optional<Option<?>> find(List<Option<?>> options, String name) {
        return options.stream().filter(option -> option.name().equals(name)).findFirst();
    }

    /** The name that takes the fewest edits to reach from a mistyped one. */
    public static String nearest(String typed, Collection<String> names) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        return Collections.min(names, Comparator.comparing(name -> distance.apply(typed, name)));
    }

    /** A copy in which these values count as given, and replace any that were. */
    public Options with(Map<String, String> overrides) {
        Map<String, String> all = new TreeMap<>(given);
        all.putAll(overrides);
        return new Options(known, all, preset);
    }

    /** A copy whose preset is these values, which apply where the user gave none. */
    public Options withPreset(Map<String, String> values) {
        return new Options(known, given, Map.copyOf(values));
    }

    /** The value of an option that is required or has a default. */
    public <T> T get(Option<T> option) {
        return requireNonNull(getOrNull(option), option::toString);
    }

    public <T> @Nullable T getOrNull(Option<T> option) {
        String text = text(option);
        return text == null ? null : option.parse(text);
    }

    public <T> T getOrElse(Option<T> option, T otherwise) {
        return requireNonNullElse(getOrNull(option), otherwise);
    }

    /** The value as it was written. */
    public @Nullable String text(Option<?> option) {
        return given.getOrDefault(option.name(), preset.getOrDefault(option.name(), option.defaultValue()));
    }

    /** Whether the user gave the option. A flag that was set to false does not count. */
    public boolean isGiven(Option<?> option) {
        return given.containsKey(option.name()) && !isOff(option);
    }

    private boolean isOff(Option<?> option) {
        return Boolean.FALSE.equals(getOrNull(option));
    }

    /** What the user gave of these options, by name. */
    public Map<String, String> given(List<Option<?>> options) {
        return values(options.stream().filter(this::isGiven));
    }

    /** For the manifest: every value that can change the result, by name. */
    public Map<String, String> recorded() {
        return values(known.stream().filter(option -> !option.is(Option.Trait.OPERATIONAL) && !isOff(option)));
    }

    /** The files and folders that the run reads, by their options' names. */
    public Map<String, String> inputPaths() {
        return values(known.stream()
                .filter(option -> option.is(Option.Trait.INPUT_PATH) && option.isPath(String.valueOf(text(option)))));
    }

    /** The tables and queries that the run reads or writes, by their options' names. */
    public Map<String, String> sqlLocations() {
        return values(known.stream()
                .filter(option -> (option.is(Option.Trait.INPUT_PATH) || option.is(Option.Trait.OUTPUT_PATH))
                        && SqlLocations.isSql(String.valueOf(text(option)))));
    }

    private Map<String, String> values(Stream<Option<?>> options) {
        Map<String, String> values = new TreeMap<>();
        options.forEach(option -> Optional.ofNullable(text(option)).ifPresent(text -> values.put(option.name(), text)));
        return values;
    }
}
