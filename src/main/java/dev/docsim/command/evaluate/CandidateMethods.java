package dev.docsim.command.evaluate;

import static java.util.Objects.requireNonNull;

import dev.docsim.UserError;
import dev.docsim.meaning.Aggregate;
import dev.docsim.meaning.WordSimilarityScheme;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.method.Presets;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The methods that {@code evaluate} compares: the presets, and variations on the default. */
final class CandidateMethods {
    private static final List<String> VARIATIONS = List.of(
            "terms=stems",
            "terms=words",
            "terms=lemmas,noun-phrases",
            "terms=lemmas,noun-phrase-words",
            "terms=lemmas,chars",
            "weighting=tfidf",
            "weighting=tf",
            "weighting=bm25",
            "weighting=rsj",
            "measure=spearman",
            "measure=jaccard");

    private static final List<String> PAIR_VARIATIONS = Stream.of(
                    Stream.of("measure=cosine"),
                    Stream.of(Aggregate.values()).map(aggregate -> "measure=" + aggregate.label()),
                    Stream.of(WordSimilarityScheme.values()).map(similarity -> "word-similarity=" + similarity))
            .flatMap(each -> each)
            .toList();

    private static final String MEANING = "meaning";

    private static final Set<String> PRESETS_FOR_SHORT_TEXTS = Set.of("names", "records");

    /** Above this average, those presets would take a third of the whole evaluation. */
    private static final int MAX_SHORT_TEXT_BYTES = 1000;

    /**
     * A method to try.
     *
     * @param arguments its options as command-line arguments
     */
    record Candidate(String preset, String arguments, Options options, Method method) {}

    private CandidateMethods() {}

    /**
     * The options that the user gave apply to every candidate, and a given preset is the only candidate. Equal methods
     * are listed once, and those whose options contradict each other are left out. The variations are on the {@code
     * base} preset.
     */
    static List<Candidate> of(String base, boolean pairs, Options given, Function<String, List<String>> stopList) {
        Map<String, String> explicit = given.given(MethodOptions.ALL);

        List<Map<String, String>> choices = new ArrayList<>(List.of(Map.of("preset", base)));
        if (!explicit.containsKey("preset")) {
            Presets.NAMES.stream()
                    .filter(preset -> !preset.equals(MEANING))
                    .forEach(preset -> choices.add(Map.of("preset", preset)));
            if (EmbeddingBlend.isNamed(given)) {
                choices.add(Map.of("preset", MEANING));
                choices.add(Map.of("preset", MEANING, MethodOptions.EMBEDDING_WEIGHT.name(), "1"));
            }
            Stream.concat(pairs ? PAIR_VARIATIONS.stream() : Stream.of(), VARIATIONS.stream())
                    .map(variation -> variation.split("=", 2))
                    .forEach(option -> choices.add(Map.of("preset", base, option[0], option[1])));
        }
        Map<Method, Candidate> candidates = new LinkedHashMap<>();
        for (Map<String, String> choice : choices) {
            Map<String, String> options = new TreeMap<>(Comparator.comparing((String name) -> !name.equals("preset"))
                    .thenComparing(name -> name));
            options.putAll(choice);
            options.putAll(explicit);
            Options chosen = given.with(options);
            // The other presets go without the embedding, to show what it adds.
            if (!explicit.containsKey("preset") && !MEANING.equals(choice.get("preset"))) {
                options.keySet()
                        .removeIf(name -> Options.find(MethodOptions.ALL, name)
                                        .orElseThrow()
                                        .group()
                                == OptionGroup.EMBEDDING);
                chosen = chosen.with(Map.of(MethodOptions.EMBEDDING_WEIGHT.name(), "0"));
            }
            try {
                Options applied = pairs ? Presets.forPairs(chosen, base) : Presets.forJoin(chosen, base);
                Method method = Method.of(applied, stopList).withoutTermTexts();
                // TW-IDF's word graph is built only once, under the first candidate's stop list.
                Method first = candidates.keySet().stream().findFirst().orElse(method);
                boolean sameStopList =
                        first.analysis().stopWords().equals(method.analysis().stopWords());
                if (sameStopList || !method.weighting().needsDegrees()) {
                    candidates.putIfAbsent(
                            method,
                            new Candidate(
                                    requireNonNull(options.get("preset")),
                                    arguments(options),
                                    given.withPreset(applied.recorded()),
                                    method));
                }
            } catch (UserError contradiction) {
                if (candidates.isEmpty()) {
                    throw contradiction;
                }
            }
        }
        return List.copyOf(candidates.values());
    }

    /** For long texts, leaves out the presets that are made for short ones, unless the first candidate has them. */
    static List<Candidate> forLength(List<Candidate> all, double averageBytes, List<String> notes) {
        List<Candidate> fitting = all.stream()
                .filter(candidate -> averageBytes <= MAX_SHORT_TEXT_BYTES
                        || !PRESETS_FOR_SHORT_TEXTS.contains(candidate.preset())
                        || candidate.preset().equals(all.get(0).preset()))
                .toList();
        if (fitting.size() < all.size()) {
            notes.add("Left out the presets for names and records, which are slow on texts this long. To try one, "
                    + "name it with --preset.");
        }
        return fitting;
    }

    private static String arguments(Map<String, String> options) {
        return options.entrySet().stream()
                .flatMap(option -> option.getValue().lines().map(value -> Map.entry(option.getKey(), value)))
                .map(option -> "--" + option.getKey() + " "
                        + (option.getValue().matches("[\\w,./:-]+")
                                ? option.getValue()
                                : "'" + option.getValue().replace("'", "'\\''") + "'"))
                .collect(Collectors.joining(" "));
    }
}
