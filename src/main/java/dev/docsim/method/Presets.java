package dev.docsim.method;

import static dev.docsim.method.MethodOptions.LANGUAGE;
import static dev.docsim.method.MethodOptions.LSA;
import static dev.docsim.method.MethodOptions.LSA_WEIGHT;
import static dev.docsim.method.MethodOptions.MEASURE;
import static dev.docsim.method.MethodOptions.PRESET;
import static dev.docsim.method.MethodOptions.TERMS;
import static dev.docsim.method.MethodOptions.WORD_SIMILARITY;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.docsim.UserError;
import dev.docsim.meaning.Aggregate;
import dev.docsim.measure.Measures;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.text.Language;
import dev.docsim.text.TermKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Fills in the method options that the user has left open, from a file in {@code conf/presets}. */
public final class Presets {
    public static final List<String> NAMES = List.of(
            "documents", "sentences", "near-copies", "names", "records", "topics", "meaning", "arsov", "mahmood");

    /** A preset's block of values that apply only to tables of pairs. */
    private static final String PAIRS = "pairs";

    private Presets() {}

    /** For a command that compares vectors. The preset is the user's, or else the given one. */
    public static Options forVectors(Options options, String defaultPreset) {
        return apply(options, defaultPreset, false);
    }

    /** For a command that scores given pairs, and so can use a word-by-word measure. */
    public static Options forPairs(Options options, String defaultPreset) {
        return apply(options, defaultPreset, true);
    }

    /** As {@link #forVectors}, and refuses a first measure that a join cannot rank by. */
    public static Options forJoin(Options options, String defaultPreset) {
        Options applied = forVectors(options, defaultPreset);
        if (applied.get(MEASURE).get(0) instanceof Aggregate first) {
            throw new UserError(first.label() + " compares two texts word by word, so it cannot rank an exact join. "
                    + "Use it in score or explain, or as a further column: --measure cosine," + first.label() + ".");
        }
        return applied;
    }

    private static Options apply(Options options, String defaultPreset, boolean scoresPairs) {
        String name = options.isGiven(PRESET) ? options.get(PRESET) : defaultPreset;
        Map<String, String> values = new HashMap<>();
        values.put(PRESET.name(), name);
        values.put(TERMS.name(), options.get(LANGUAGE) == Language.ENGLISH ? "lemmas" : "stems");
        Config file = ConfigFactory.parseResources(Presets.class, "/dev/docsim/conf/presets/" + name + ".conf");
        boolean ofSentences = defaultPreset.equals("sentences") && file.hasPath(PAIRS);
        (ofSentences ? file.getConfig(PAIRS).withFallback(file) : file)
                .withoutPath(PAIRS)
                .root()
                .unwrapped()
                .forEach((key, value) -> values.put(
                        key, value instanceof List<?> list ? StringUtils.join(list, ",") : value.toString()));

        if (options.isGiven(WORD_SIMILARITY)) {
            values.put(MEASURE.name(), Aggregate.BIDIRECTIONAL.label());
        } else if (!scoresPairs || !suitsAlignment(options.withPreset(values))) {
            values.replace(MEASURE.name(), Aggregate.ALIGNMENT.label(), Measures.COSINE.label());
        }
        if (EmbeddingBlend.isNamed(options)
                && options.get(MethodOptions.EMBEDDING_WEIGHT) > 0
                && !EmbeddingBlend.canBlendInto(options.withPreset(values).get(MEASURE))) {
            values.put(MEASURE.name(), Measures.COSINE.label());
        }
        if (options.isGiven(MethodOptions.EMBEDDING_COLUMN)) {
            values.remove(MethodOptions.MODEL.name());
        }
        return options.withPreset(values);
    }

    /** Alignment needs lemmas, and would ignore the options of vectors. */
    private static boolean suitsAlignment(Options options) {
        Set<Option<?>> lsaOptions = Set.of(LSA, LSA_WEIGHT);
        return options.get(TERMS).equals(List.of(TermKind.LEMMAS))
                && MethodOptions.ALL.stream()
                        .filter(option -> option.group() == OptionGroup.WEIGHTS || lsaOptions.contains(option))
                        .noneMatch(options::isGiven);
    }

    /** For the summary of a command that scores pairs: a note if the cosine has replaced alignment. */
    public static List<String> notes(Options options) {
        boolean replaced = options.get(PRESET).equals("sentences")
                && !options.isGiven(MEASURE)
                && options.get(MEASURE).equals(List.of(Measures.COSINE));
        String note = "With these options the sentences preset scores by the cosine, not by alignment.";
        return replaced ? List.of(note) : List.of();
    }
}
