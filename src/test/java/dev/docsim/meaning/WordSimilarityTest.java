package dev.docsim.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.meaning.HypernymSimilarity.Formula;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import net.sf.extjwnl.JWNLException;
import net.sf.extjwnl.data.IndexWord;
import net.sf.extjwnl.data.POS;
import net.sf.extjwnl.data.Pointer;
import net.sf.extjwnl.data.Synset;
import net.sf.extjwnl.dictionary.Dictionary;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each word similarity against its definition, worked out over whole chains of senses. */
class WordSimilarityTest {
    private static final List<String> WORDS = List.of(
            "dog",
            "cat",
            "car",
            "automobile",
            "run",
            "walk",
            "bank",
            "river",
            "big",
            "large",
            "paris",
            "city",
            "quickly",
            "interest rate",
            "qzx");

    private static Dictionary wordNet;

    @BeforeAll
    static void open() throws JWNLException {
        wordNet = Dictionary.getDefaultResourceInstance();
    }

    private static <P> double between(WordSimilarity<P> similarity, String a, String b) {
        // Other words around it show that each word's features are credited to that word alone.
        List<P> text = Stream.of("animal", b, a, "unsafe")
                .map(word -> similarity.profile(TermKind.WORDS, word))
                .toList();
        double[] similarities = new double[text.size()];
        similarity.setText(text);
        similarity.compare(text.get(2), text.size(), similarities);
        return similarities[1];
    }

    private static List<Synset> senses(String word) throws JWNLException {
        List<Synset> senses = new ArrayList<>();
        for (POS pos : POS.values()) {
            IndexWord entry = wordNet.getIndexWord(pos, word);
            for (int i = 0; entry != null && i < entry.getSenses().size(); i++) {
                senses.add(entry.getSenses().get(i));
            }
        }
        return senses;
    }

    /** Every chain from a sense up to a top. */
    private static List<List<Synset>> chains(Synset sense) throws JWNLException {
        List<List<Synset>> chains = new ArrayList<>();
        for (Pointer pointer : sense.getPointers()) {
            if (pointer.getType().getKey().startsWith("@")) {
                chains(pointer.getTargetSynset())
                        .forEach(above -> chains.add(
                                Stream.concat(Stream.of(sense), above.stream()).toList()));
            }
        }
        return chains.isEmpty() ? List.of(List.of(sense)) : chains;
    }

    private static List<List<Synset>> chains(String word) throws JWNLException {
        List<List<Synset>> chains = new ArrayList<>();
        for (Synset sense : senses(word)) {
            chains.addAll(chains(sense));
        }
        return chains;
    }

    private static int depth(Synset sense) throws JWNLException {
        return chains(sense).stream().mapToInt(List::size).max().orElseThrow();
    }

    private static double byDefinition(Formula similarity, String a, String b) throws JWNLException {
        double best = 0;
        List<List<Synset>> others = chains(b);
        for (List<Synset> one : chains(a)) {
            for (List<Synset> other : others) {
                for (Synset common : one.stream().filter(other::contains).toList()) {
                    double steps = one.indexOf(common) + other.indexOf(common);
                    double span = common.getPOS() == POS.VERB ? 26 : 40;
                    best = Math.max(
                            best,
                            switch (similarity) {
                                case PATH -> 1 / (steps + 1);
                                case LEACOCK_CHODOROW -> -Math.log((steps + 1) / span) / Math.log(span);
                                case WU_PALMER -> 2 * depth(common) / (2 * depth(common) + steps);
                            });
                }
            }
        }
        return best;
    }

    @ParameterizedTest
    @EnumSource
    void stepsAreCountedBetweenTheClosestSenses(Formula similarity) throws JWNLException {
        for (String a : WORDS) {
            for (String b : WORDS) {
                assertThat(between(new HypernymSimilarity(similarity), a, b))
                        .as(a + " " + b)
                        .isCloseTo(byDefinition(similarity, a, b), within(1e-12));
            }
        }
    }

    @Test
    void dogAndCatHaveTheirTextbookValues() {
        assertThat(between(new HypernymSimilarity(Formula.PATH), "dog", "cat")).isEqualTo(0.2);
        assertThat(between(new HypernymSimilarity(Formula.WU_PALMER), "dog", "cat"))
                .isEqualTo(6.0 / 7);
    }

    @Test
    void theHierarchiesAreAsDeepAsLeacockChodorowAssumes() throws JWNLException {
        for (POS pos : List.of(POS.NOUN, POS.VERB)) {
            int deepest = 0;
            for (Iterator<Synset> all = wordNet.getSynsetIterator(pos); all.hasNext(); ) {
                deepest = Math.max(deepest, depth(all.next()));
            }
            assertThat(deepest)
                    .isEqualTo(pos == POS.NOUN ? HypernymSimilarity.MAX_NOUN_DEPTH : HypernymSimilarity.MAX_VERB_DEPTH);
        }
    }

    @Test
    void leskIsTheOverlapOfTheEntries() {
        // Each entry has seven stems that are no stop words, and "tea" is in both.
        assertThat(between(new Lesk(), "teacup", "teapot")).isCloseTo(1.0 / 7, within(1e-12));
        assertThat(between(new Lesk(), "teacup", "qzx")).isZero();
    }

    @Property(tries = 300, seed = "1")
    void lcsIsTheCommonSubsequence(
            @ForAll @CharRange(from = 'a', to = 'e') @StringLength(min = 1, max = 12) String a,
            @ForAll @CharRange(from = 'a', to = 'e') @StringLength(min = 1, max = 12) String b) {
        assertThat(between(new Lcs(), a, b))
                .isEqualTo(2.0 * new LongestCommonSubsequence().apply(a, b) / (a.length() + b.length()));
    }

    @Test
    void pmiIsNormalisedAndNeverNegative() {
        String[] keys = Stream.of("salt", "pepper", "sugar", "the")
                .map(word -> Term.key(TermKind.WORDS, word))
                .toArray(String[]::new);
        Pmi pmi = new Pmi(Occurrences.concatenate(List.of(
                        Occurrences.of(keys, Stream.of(new int[] {0, 1, 3}, new int[] {}, new int[] {0, 1, 3})),
                        Occurrences.of(keys, Stream.of(new int[] {0, 2, 3}, new int[] {2, 3}, new int[] {2, 3})))
                .iterator()));
        assertThat(between(pmi, "salt", "pepper"))
                .isCloseTo(Math.log(0.4 / (0.6 * 0.4)) / -Math.log(0.4), within(1e-12));
        assertThat(List.of(between(pmi, "salt", "sugar"), between(pmi, "pepper", "sugar"), between(pmi, "the", "the")))
                .containsOnly(0.0);
    }

    @Test
    void pmiKeepsCommonWordsApart() {
        String[] keys = Stream.of("a", "b", "c", "d")
                .map(word -> Term.key(TermKind.WORDS, word))
                .toArray(String[]::new);
        Pmi pmi = new Pmi(Occurrences.of(
                keys,
                IntStream.range(0, 200)
                        .mapToObj(i -> i < 50 ? new int[] {0, 1, 2} : i < 100 ? new int[] {2} : new int[] {3})));
        List<Pmi.Profile> words = Stream.of("a", "b", "c", "d")
                .map(word -> pmi.profile(TermKind.WORDS, word))
                .toList();
        assertThat(IntStream.of(1, 2, 3, 2, 1)
                        .mapToDouble(other -> pmi.between(words.get(0), words.get(other)))
                        .toArray())
                .containsExactly(new double[] {1, 0.5, 0, 0.5, 1}, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({
        "car, automobile, 1",
        "decide, decision, 0.5",
        "huge, large, 0.5",
        "bread, loaf, 0.5",
        "moscow, moskow, 0.5",
        "safe, unsafe, 0",
        "rise, fall, 0",
        "qzx, dog, 0",
        "x, 10, 0",
        "10, ten, 1",
        "70000, 700000000000000, 0.5"
    })
    void relatedTakesMeaningOrSpelling(String a, String b, double expected) {
        assertThat(List.of(between(new RelatedWords(), a, b), between(new RelatedWords(), b, a)))
                .containsOnly(expected);
    }
}
