package dev.docsim.method;

import static dev.docsim.option.OptionGroup.EMBEDDING;
import static dev.docsim.option.OptionGroup.METHOD;
import static dev.docsim.option.OptionGroup.WEIGHTS;
import static dev.docsim.option.ValueType.oneOf;

import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.meaning.Aggregate;
import dev.docsim.meaning.WordSimilarityScheme;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scoring;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.ValueType;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.TermKind;
import dev.docsim.weight.WeightingScheme;
import java.util.List;
import java.util.stream.Stream;

/** The options that decide how texts are compared. */
public final class MethodOptions {
    private static final List<Scoring> SCORINGS = Stream.<Scoring>concat(
                    Measures.ALL.stream(), Stream.of(Aggregate.values()))
            .toList();

    public static final Option<String> PRESET = Option.of(METHOD, "preset", oneOf(Presets.NAMES, name -> name))
            .help("PRESET", "A ready-made method for one kind of data. Options that you give override it.");

    public static final Option<List<Scoring>> MEASURE = Option.of(
                    METHOD, "measure", oneOf(SCORINGS, Scoring::label).several())
            .byDefault("cosine")
            .help(
                    "MEASURES",
                    "How to compare two texts. Each measure gets a column, and the first decides the order "
                            + "and the threshold. Those from alignment on compare word by word, and can "
                            + "come first only in score, explain and evaluate.");

    public static final Option<WordSimilarityScheme> WORD_SIMILARITY = Option.of(
                    METHOD, "word-similarity", oneOf(WordSimilarityScheme.values()))
            .help(
                    "SIMILARITY",
                    "How the word-by-word measures compare two words. The default is related in English, "
                            + "and lcs in other languages.");

    public static final Option<Integer> LSA = Option.of(METHOD, "lsa", ValueType.integer(0, 1000))
            .byDefault("0")
            .help("DIMENSIONS", "Blend latent semantic analysis with this many dimensions into the cosine.");

    public static final Option<Double> LSA_WEIGHT = Option.of(METHOD, "lsa-weight", ValueType.number(0, 1))
            .byDefault("0.25")
            .help("W", "LSA's share of the score.");

    public static final Option<Integer> SEED = Option.of(METHOD, "seed", ValueType.integer(0))
            .byDefault("1")
            .help("N", "The random seed of LSA, k-means and sampling.");

    public static final Option<List<TermKind>> TERMS = Option.of(
                    OptionGroup.TERMS,
                    "terms",
                    oneOf(TermKind.NAMED, TermKind::toString).several())
            .help(
                    "KINDS",
                    "The units that texts are compared by. The default is lemmas in English, and stems in "
                            + "other languages.");

    public static final Option<NounPhraseFilter> NP_FILTER = Option.of(
                    OptionGroup.TERMS, "np-filter", oneOf(NounPhraseFilter.values()))
            .byDefault("3")
            .help(
                    "N",
                    "What a noun phrase is: 1 nouns only, 2 also adjectives, 3 also a preposition or a single noun.");

    public static final Option<Integer> SHINGLE_SIZE = Option.of(
                    OptionGroup.TERMS, "shingle-size", ValueType.integer(1, 50))
            .byDefault("3")
            .help("N", "Words in a shingle.");
    public static final Option<Language> LANGUAGE = Option.of(OptionGroup.TERMS, "language", oneOf(Language.values()))
            .byDefault("en")
            .help("CODE", "The language whose stemmer, spelling rules and stop words to use.");

    public static final Option<String> STOP_WORDS = Option.of(
                    OptionGroup.TERMS,
                    "stop-words",
                    new ValueType<>(ValueType.Shape.TEXT, "a file", List.of("default", "none"), value -> value),
                    Option.Trait.INPUT_PATH)
            .byDefault("default")
            .help(
                    "FILE|default|none",
                    "The words to ignore: a file with one on each line, the language's own list, or none.");

    public static final Option<Markup> MARKUP = Option.of(OptionGroup.TERMS, "markup", oneOf(Markup.values()))
            .byDefault("auto")
            .help(
                    "MARKUP",
                    "Whether texts are HTML. With auto, cells are if they look like it, and files by their type.");

    public static final Option<IgnoredPatterns> IGNORE = Option.of(
                    OptionGroup.TERMS, "ignore", ValueType.repeated("a regular expression", IgnoredPatterns::new))
            .help(
                    "REGEX",
                    "Remove whatever matches this regular expression from each text, such as a signature. "
                            + "May be repeated.");

    public static final Option<WeightingScheme> WEIGHTING = Option.of(
                    WEIGHTS, "weighting", oneOf(WeightingScheme.values()))
            .byDefault("log-tfidf")
            .help("WEIGHTING", "The formula for a term's weight.");

    public static final Option<Integer> MIN_DF = Option.of(WEIGHTS, "min-df", ValueType.integer(1))
            .byDefault("1")
            .help("N", "Ignore the terms that occur in fewer than N documents.");

    public static final Option<Double> MAX_DF = Option.of(WEIGHTS, "max-df", ValueType.number(0, 1))
            .byDefault("1.0")
            .help("FRACTION", "Ignore the terms that occur in more than this share of the documents.");

    public static final Option<Double> K1 = Option.of(WEIGHTS, "k1", ValueType.number(0, 1000))
            .help("X", "For bm25: the higher, the more a repeated term counts. The default is 1.2.");

    public static final Option<Double> B = Option.of(WEIGHTS, "b", ValueType.number(0, 1))
            .help(
                    "X",
                    "How much to correct for a document's length. The default is 0.75 for bm25, and 0.003 for tw-idf.");

    public static final Option<String> MODEL = Option.of(EMBEDDING, "model", ValueType.TEXT)
            .help(
                    "NAME|FOLDER",
                    "Blend in the embeddings of a sentence-transformers model with ONNX weights. A name is "
                            + "fetched from the Hugging Face hub, once.");

    public static final Option<String> MODEL_REVISION = Option.of(EMBEDDING, "model-revision", ValueType.TEXT)
            .help("COMMIT", "The model's commit, branch or tag. Otherwise the cached one, or else the newest.");

    public static final Option<String> MODEL_PRECISION = Option.of(
                    EMBEDDING, "model-precision", oneOf(List.of("float32", "int8"), name -> name))
            .byDefault("float32")
            .help("PRECISION", "Which of the model's weights to use, if it has both. int8 is about twice as fast.");

    public static final Option<List<String>> EMBEDDING_COLUMN = Option.of(
                    EMBEDDING, "embedding-column", ValueType.NAMES)
            .help(
                    "NAME",
                    "Blend in the embeddings that this column holds, as lists of numbers. For pairs, name "
                            + "two columns.");

    public static final Option<Double> EMBEDDING_WEIGHT = Option.of(
                    EMBEDDING, "embedding-weight", ValueType.number(0, 1))
            .byDefault("0.5")
            .help("W", "The embedding's share of the score. At 1, the words do not count.");

    public static final List<Option<?>> ALL = Option.declaredIn(MethodOptions.class);

    private MethodOptions() {}
}
