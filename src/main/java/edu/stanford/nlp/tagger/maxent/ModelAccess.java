package edu.stanford.nlp.tagger.maxent;

import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of a CoreNLP tagger that are visible only inside this package. Threads may share it.
 *
 * <p>A <em>template</em> is one of the model's feature extractors, numbered as in the model file.
 */
@NullMarked
public final class ModelAccess {
    private final MaxentTagger tagger;
    private final float[] factors;

    public ModelAccess(InputStream model) {
        tagger = new MaxentTagger(model, new Properties(), false);
        double[] weights = tagger.getLambdaSolve().lambda;
        factors = new float[weights.length];
        for (int i = 0; i < weights.length; i++) {
            factors[i] = (float) StrictMath.exp(weights[i]);
        }
    }

    public List<String> tags() {
        return IntStream.range(0, tagger.numTags()).mapToObj(tagger::getTag).toList();
    }

    /** The word as the model knows it, in American spelling. */
    public String respell(String word) {
        return tagger.wordFunction.apply(word);
    }

    /** Whether training saw the word so seldom that the model also looks at its letters and cluster. */
    public boolean isRare(String word) {
        return tagger.isRare(word);
    }

    /** The tag that training saw most with the word, or null for an unknown word. */
    public @Nullable String commonestTag(String word) {
        return tagger.dict.getFirstTag(word);
    }

    /** The tags that the word may take, commonest first, or null for an unknown word: see {@link #openTags}. */
    public int @Nullable [] tagsOf(String word) {
        TagCount seen = tagger.dict.get(word);
        if (seen == null) {
            return null;
        }
        String[] tags = tagger.tags.deterministicallyExpandTags(seen.getTags()).clone();
        Arrays.sort(tags, Comparator.comparingInt(seen::get).reversed());
        return numbers(tags);
    }

    public int[] openTags() {
        return numbers(tagger.tags.getOpenTagsArray());
    }

    /** For each value of the template, e to the power of its weight for each tag. */
    public Map<String, float[]> factorsOf(int template) {
        Map<String, int[]> features = tagger.fAssociations.get(template);
        Map<String, float[]> rows = new HashMap<>(2 * features.size());
        features.forEach((value, weightNumbers) -> {
            float[] row = new float[weightNumbers.length];
            for (int tag = 0; tag < row.length; tag++) {
                row[tag] = weightNumbers[tag] < 0 ? 1 : factors[weightNumbers[tag]];
            }
            rows.put(value, row);
        });
        return rows;
    }

    /** The values of some templates at the first of the given words. */
    public String[] valuesOf(int[] templates, String... words) {
        PairsHolder sentence = new PairsHolder();
        sentence.setSize(words.length);
        for (int i = 0; i < words.length; i++) {
            sentence.setWord(i, words[i]);
        }
        History first = new History(0, words.length - 1, 0, sentence, tagger.extractors);
        String[] values = new String[templates.length];
        Arrays.setAll(values, i -> extractor(templates[i]).extract(first));
        return values;
    }

    private Extractor extractor(int template) {
        int common = tagger.extractors.size();
        return template < common ? tagger.extractors.get(template) : tagger.extractorsRare.get(template - common);
    }

    private int[] numbers(String[] tags) {
        int[] numbers = new int[tags.length];
        Arrays.setAll(numbers, i -> tagger.getTagIndex(tags[i]));
        return numbers;
    }
}
