package dev.docsim.method;

import dev.docsim.UserError;
import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.meaning.Aggregate;
import dev.docsim.meaning.AggregateScorer;
import dev.docsim.meaning.WordSimilarityScheme;
import dev.docsim.measure.Measure;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scoring;
import dev.docsim.measure.SetMeasure;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import dev.docsim.weight.Bm25;
import dev.docsim.weight.TwIdf;
import dev.docsim.weight.Weighting;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How texts are compared: the terms, their pruning and weighting, and the measures.
 *
 * @param minDf a term in fewer documents is pruned
 * @param maxDf a term in a larger share of the documents is pruned
 * @param columns the measures, each of which gets a column of scores; the first ranks and filters
 * @param wordSimilarity how the word-by-word measures (the aggregates) compare two words
 * @param seed for all that is random: LSA's start, k-means and resampling
 */
public record Method(
        AnalyzerSettings analysis,
        int minDf,
        double maxDf,
        Weighting weighting,
        List<Scoring> columns,
        WordSimilarityScheme wordSimilarity,
        @Nullable Lsa lsa,
        @Nullable EmbeddingBlend embedding,
        long seed)
        implements Serializable {
    /**
     * Latent semantic analysis, blended into the cosine.
     *
     * @param weight LSA's share of the score
     */
    public record Lsa(int dimensions, double weight) implements Serializable {}

    /**
     * Reads the options, once a preset has been applied, and refuses those that contradict each other.
     *
     * @param stopList reads the words of the file that {@code --stop-words} names
     */
    public static Method of(Options options, Function<String, List<String>> stopList) {
        List<Scoring> measures = options.get(MethodOptions.MEASURE);
        int dimensions = options.get(MethodOptions.LSA);
        if (dimensions > 0 && !measures.equals(List.of(Measures.COSINE))) {
            throw new UserError("--lsa blends into the cosine only. Use --measure cosine alone, or --lsa 0.");
        }
        return new Method(
                analysis(options, stopList),
                options.get(MethodOptions.MIN_DF),
                options.get(MethodOptions.MAX_DF),
                options.get(MethodOptions.WEIGHTING)
                        .with(options.getOrNull(MethodOptions.K1), options.getOrNull(MethodOptions.B)),
                measures,
                wordSimilarity(options),
                dimensions > 0 ? new Lsa(dimensions, options.get(MethodOptions.LSA_WEIGHT)) : null,
                EmbeddingBlend.of(options),
                options.get(MethodOptions.SEED));
    }

    private static AnalyzerSettings analysis(Options options, Function<String, List<String>> stopList) {
        List<TermKind> kinds = options.get(MethodOptions.TERMS);
        Language language = options.get(MethodOptions.LANGUAGE);
        if (language != Language.ENGLISH && kinds.stream().anyMatch(TermKind::needsTagger)) {
            throw new UserError("Lemmas and noun phrases need English. With --language " + language
                    + ", use --terms stems, words, chars, codes or shingles.");
        }
        StopWords stopWords = switch (options.get(MethodOptions.STOP_WORDS)) {
            case "default" -> StopWords.DEFAULT;
            case "none" -> StopWords.NONE;
            default -> StopWords.of(stopList.apply(options.get(MethodOptions.STOP_WORDS)));
        };
        return new AnalyzerSettings(
                kinds.stream().sorted().toList(),
                options.get(MethodOptions.NP_FILTER),
                options.get(MethodOptions.SHINGLE_SIZE),
                language,
                stopWords,
                options.get(MethodOptions.MARKUP),
                options.getOrElse(MethodOptions.IGNORE, IgnoredPatterns.NONE));
    }

    private static WordSimilarityScheme wordSimilarity(Options options) {
        List<Scoring> measures = options.get(MethodOptions.MEASURE);
        Language language = options.get(MethodOptions.LANGUAGE);
        WordSimilarityScheme chosen = options.getOrNull(MethodOptions.WORD_SIMILARITY);
        if (language != Language.ENGLISH && measures.contains(Aggregate.ALIGNMENT)) {
            throw new UserError(
                    "--measure alignment needs English. With --language " + language + ", use bidirectional.");
        }
        if (chosen == null) {
            return language == Language.ENGLISH ? WordSimilarityScheme.RELATED : WordSimilarityScheme.LCS;
        }
        if (measures.stream().noneMatch(Aggregate.class::isInstance)) {
            String named = "--measure " + options.text(MethodOptions.MEASURE);
            throw new UserError(
                    named + " has no use for --word-similarity. Add an aggregate: " + named + ",bidirectional.");
        }
        if (language != Language.ENGLISH && chosen.needsWordNet()) {
            throw new UserError("--word-similarity " + chosen + " needs English. With --language " + language
                    + ", use lcs or pmi.");
        }
        return chosen;
    }

    /** Whether every measure only asks which terms a document has, and so needs no statistics. */
    public boolean comparesSets() {
        return columns.stream().allMatch(SetMeasure.class::isInstance);
    }

    /**
     * The same scores at less cost, for a command that shows no term. Shingles become hashes if nothing counts them,
     * and no terms are extracted if the embedding has all the weight.
     */
    public Method withoutTermTexts() {
        if (!needsTerms()) {
            AnalyzerSettings none = analysis.with(List.of(), analysis.stopWords());
            return new Method(none, minDf, maxDf, weighting, columns, wordSimilarity, null, embedding, seed);
        }
        boolean possible =
                analysis.kinds().equals(List.of(TermKind.SHINGLES)) && comparesSets() && minDf == 1 && maxDf == 1;
        AnalyzerSettings hashing = analysis.with(List.of(TermKind.SHINGLE_HASHES), analysis.stopWords());
        return possible
                ? new Method(hashing, minDf, maxDf, weighting, columns, wordSimilarity, lsa, embedding, seed)
                : this;
    }

    public Method withEmbeddingOf(Options options) {
        return new Method(
                analysis, minDf, maxDf, weighting, columns, wordSimilarity, lsa, EmbeddingBlend.of(options), seed);
    }

    public boolean needsTerms() {
        return embedding == null || embedding.needsTerms();
    }

    public boolean ranksByContainment() {
        return columns.get(0).equals(Measures.CONTAINMENT);
    }

    public boolean hasHashes() {
        return analysis.kinds().contains(TermKind.SHINGLE_HASHES);
    }

    /** {@code maxDf} as a number of documents, in a corpus of this size. */
    public long maxDocuments(long documents) {
        return BigDecimal.valueOf(maxDf).multiply(BigDecimal.valueOf(documents)).longValue();
    }

    public List<String> measureNames() {
        return columns.stream().map(Scoring::label).toList();
    }

    /** The columns that compare vectors. If there is none, the cosine, which tells which documents are empty. */
    public List<Measure> measures() {
        List<Measure> measures = columnsOfType(Measure.class);
        return measures.isEmpty() ? List.of(Measures.COSINE) : measures;
    }

    public List<Aggregate> aggregates() {
        return columnsOfType(Aggregate.class);
    }

    private <T> List<T> columnsOfType(Class<T> kind) {
        return columns.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public boolean needsOccurrences() {
        return wordSimilarity == WordSimilarityScheme.PMI && !aggregates().isEmpty();
    }

    /**
     * The method options that cannot change this method's scores.
     *
     * @param needed those that the command uses in any case
     */
    public Set<Option<?>> unusedOptions(Set<Option<?>> needed) {
        Set<Scoring> unweighted = Set.of(Aggregate.ALIGNMENT, Aggregate.COSINE_AGGREGATE);
        boolean weighs = needed.contains(MethodOptions.WEIGHTING)
                || !columns.stream().allMatch(column -> column instanceof SetMeasure || unweighted.contains(column));
        Set<TermKind> phraseKinds = Set.of(TermKind.NOUN_PHRASES, TermKind.NOUN_PHRASE_WORDS);
        Map<Option<?>, Boolean> used = new HashMap<>();
        used.put(MethodOptions.WEIGHTING, weighs);
        used.put(MethodOptions.K1, weighs && weighting instanceof Bm25);
        used.put(MethodOptions.B, weighs && (weighting instanceof Bm25 || weighting instanceof TwIdf));
        used.put(MethodOptions.NP_FILTER, !Collections.disjoint(analysis.kinds(), phraseKinds));
        used.put(MethodOptions.SHINGLE_SIZE, analysis.kinds().stream().anyMatch(TermKind::isShingles));
        used.put(MethodOptions.STOP_WORDS, analysis.kinds().stream().anyMatch(TermKind::usesStopList));
        used.put(MethodOptions.LSA_WEIGHT, lsa != null);
        used.put(MethodOptions.SEED, lsa != null);
        used.put(MethodOptions.EMBEDDING_WEIGHT, embedding != null);
        used.put(MethodOptions.EMBEDDING_COLUMN, embedding != null);
        Stream.of(MethodOptions.MODEL, MethodOptions.MODEL_REVISION, MethodOptions.MODEL_PRECISION)
                .forEach(option -> used.put(option, embedding != null && embedding.model() != null));
        used.entrySet().removeIf(option -> option.getValue() || needed.contains(option.getKey()));
        return used.keySet();
    }

    /** Loads the models that the method needs, so that the first text does not wait for them. */
    public void preload() {
        Analyzer.preload(analysis);
        if (!aggregates().isEmpty() && wordSimilarity.needsWordNet()) {
            AggregateScorer.preload();
        }
    }
}
