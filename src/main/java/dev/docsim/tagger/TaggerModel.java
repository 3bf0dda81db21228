package dev.docsim.tagger;

import dev.docsim.text.SingleEntryCache;
import dev.docsim.text.Spelling;
import edu.stanford.nlp.tagger.maxent.MaxentTagger;
import edu.stanford.nlp.tagger.maxent.ModelAccess;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * CoreNLP's English tagger model, arranged for {@link Tagger}. Immutable.
 *
 * <p>A <em>row</em> has one factor per tag: e to the power of a feature's weight. A tag's odds are the product of its
 * factors in the rows that apply, so tagging needs no exponentials or logarithms.
 */
final class TaggerModel {
    static final int TAGS = 50;
    /** Stands for the tags before a sentence's first word. */
    static final int NO_TAG = TAGS;

    static final int CONTEXTS = (TAGS + 1) * (TAGS + 1);

    private static final String OUTSIDE = "NA";
    private static final String NO_CLUSTER = "null";
    private static final int CLUSTER_BITS = 10;
    private static final int[] SHAPE = {FeatureTemplates.SHAPE};
    private static final int[] CLUSTER = {FeatureTemplates.CLUSTER};
    private static final int[] COMPANY_NAME = {FeatureTemplates.COMPANY_NAME};
    private static final int[] HAS_CAPITAL = {FeatureTemplates.HAS_CAPITAL};
    private static final SingleEntryCache<String, TaggerModel> LOADED = new SingleEntryCache<>();

    /** The row of all ones. */
    final float[] neutral = new float[TAGS];
    /** The padding before and after a sentence. */
    final WordFactors outside;
    /** The mark that the model expects after a sentence's last word. */
    final WordFactors endMark;
    /** A word of which the model knows only that it is foreign. */
    final WordFactors foreign;

    final float[] companyName;

    private final ModelAccess source;
    private final List<String> tags;
    private final int[] openTags;
    private final List<Map<String, float[]>> rows;
    private final float[][] afterContext = new float[CONTEXTS][];
    private final Int2ObjectMap<float[]> clusterTriples = new Int2ObjectOpenHashMap<>();

    private TaggerModel(ModelAccess source) {
        this.source = source;
        Arrays.fill(neutral, 1);
        tags = source.tags();
        openTags = source.openTags();
        rows = IntStream.range(0, FeatureTemplates.COUNT)
                .mapToObj(source::factorsOf)
                .toList();
        tabulateContexts();
        rows.get(FeatureTemplates.THREE_CLUSTERS).forEach((value, row) -> {
            String[] clusters = value.split("\\|", -1);
            int key = tripleKey(clusterNumber(clusters[0]), clusterNumber(clusters[1]), clusterNumber(clusters[2]));
            clusterTriples.put(key, row);
        });
        companyName = row(FeatureTemplates.COMPANY_NAME, FeatureTemplates.YES);
        outside = factorsOf(OUTSIDE);
        endMark = factorsOf(MaxentTagger.EOS_WORD);
        foreign = new WordFactors(new int[] {tags.indexOf("FW")}, neutral, neutral, neutral, false, outside.details());
    }

    /** The model, which the first call loads. */
    static TaggerModel english() {
        return LOADED.get(MaxentTagger.DEFAULT_JAR_PATH, () -> load(MaxentTagger.DEFAULT_JAR_PATH));
    }

    private static TaggerModel load(String resource) {
        try (InputStream file = TaggerModel.class.getResourceAsStream("/" + resource)) {
            Objects.requireNonNull(file, () -> "The class path lacks the tagger's model, " + resource);
            return new TaggerModel(new ModelAccess(new ByteArrayInputStream(file.readAllBytes())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The two latest tags as one number. */
    static int context(int earlier, int latest) {
        return earlier * (TAGS + 1) + latest;
    }

    static void multiply(float[] product, float[] row) {
        for (int tag = 0; tag < TAGS; tag++) {
            product[tag] *= row[tag];
        }
    }

    List<String> tags() {
        return tags;
    }

    float[] after(int context) {
        return afterContext[context];
    }

    float[] amongClusters(int left, int own, int right) {
        return clusterTriples.getOrDefault(tripleKey(left, own, right), neutral);
    }

    WordFactors factorsOf(String token) {
        String word = source.respell(token);
        // Lower-cased here, because CoreNLP would do it in the default locale.
        String lowered = Spelling.lowerCase(word);
        String shape = source.valuesOf(SHAPE, word)[0];
        String cluster = source.valuesOf(CLUSTER, lowered)[0];
        boolean rare = source.isRare(word);
        return new WordFactors(
                Objects.requireNonNullElse(source.tagsOf(word), openTags),
                rare ? rareWordRow(word, shape, cluster) : row(FeatureTemplates.WORD, word),
                row(FeatureTemplates.LEFT_WORD, word),
                row(FeatureTemplates.RIGHT_WORD, word),
                rare,
                details(word, lowered, shape, cluster));
    }

    private float[] rareWordRow(String word, String shape, String cluster) {
        float[] own = row(FeatureTemplates.WORD, word).clone();
        multiply(own, row(FeatureTemplates.SHAPE, shape));
        multiply(own, row(FeatureTemplates.CLUSTER, cluster));
        String[] values = source.valuesOf(FeatureTemplates.LETTERS, word);
        for (int i = 0; i < values.length; i++) {
            float[] row = rows.get(FeatureTemplates.LETTERS[i]).get(values[i]);
            if (row != null) {
                multiply(own, row);
            }
        }
        return own;
    }

    private WordFactors.Details details(String word, String lowered, String shape, String cluster) {
        boolean capitalized = Character.isUpperCase(word.charAt(0));
        String loweredTag = capitalized ? source.commonestTag(lowered) : null;
        float[] asFirst = row(FeatureTemplates.FIRST_WORD_HAS_CAPITAL, source.valuesOf(HAS_CAPITAL, word)[0]);
        if (loweredTag != null) {
            asFirst = product(asFirst, row(FeatureTemplates.FIRST_WORD_LOWERED_TAG, loweredTag));
        }
        return new WordFactors.Details(
                row(FeatureTemplates.LEFT_SHAPE, shape),
                row(FeatureTemplates.RIGHT_SHAPE, shape),
                row(FeatureTemplates.LEFT_CLUSTER, cluster),
                row(FeatureTemplates.RIGHT_CLUSTER, cluster),
                asFirst,
                row(FeatureTemplates.LATER_WORD_LOWERED_TAG, loweredTag),
                clusterNumber(cluster),
                capitalized,
                capitalized && source.valuesOf(COMPANY_NAME, word)[0].equals(FeatureTemplates.YES));
    }

    private void tabulateContexts() {
        for (int earlier = 0; earlier <= TAGS; earlier++) {
            for (int latest = 0; latest <= TAGS; latest++) {
                afterContext[context(earlier, latest)] = product(
                        row(FeatureTemplates.PREVIOUS_TAG, tagName(latest)),
                        row(FeatureTemplates.TWO_PREVIOUS_TAGS, tagName(earlier) + "!" + tagName(latest)));
            }
        }
    }

    private String tagName(int tag) {
        return tag == NO_TAG ? OUTSIDE : tags.get(tag);
    }

    private float[] row(int template, @Nullable String value) {
        return rows.get(template).getOrDefault(value, neutral);
    }

    private static float[] product(float[] first, float[] second) {
        float[] product = first.clone();
        multiply(product, second);
        return product;
    }

    private static int clusterNumber(String cluster) {
        return cluster.equals(NO_CLUSTER) ? 0 : Integer.parseInt(cluster) + 1;
    }

    private static int tripleKey(int left, int own, int right) {
        return (((left << CLUSTER_BITS) | own) << CLUSTER_BITS) | right;
    }
}
