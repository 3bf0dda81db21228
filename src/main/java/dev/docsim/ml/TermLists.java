package dev.docsim.ml;

import dev.docsim.corpus.TermCounter;
import dev.docsim.corpus.TermCounts;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A document as an array column: its terms in order, each written {@code kind:text}. Any other string is a word. */
final class TermLists {
    static final ArrayType TYPE = DataTypes.createArrayType(DataTypes.StringType, false);

    private static final Map<TermKind, String> PREFIXES = Arrays.stream(TermKind.values())
            .collect(Collectors.toMap(
                    kind -> kind, kind -> kind + ":", (a, b) -> a, () -> new EnumMap<>(TermKind.class)));

    private TermLists() {}

    static void require(StructType schema, String column) {
        Predicate<DataType> isStringArray =
                type -> type instanceof ArrayType array && array.elementType() instanceof StringType;
        Schemas.require(schema, column, isStringArray, "arrays of terms");
    }

    static String[] of(ThreadLocalAnalyzer analyzer, @Nullable String text) {
        List<String> terms = new ArrayList<>();
        analyzer.analyze(Objects.requireNonNullElse(text, ""), (kind, term) -> terms.add(PREFIXES.get(kind) + term));
        return terms.toArray(String[]::new);
    }

    static TermCounts count(TermCounter counter, @Nullable Seq<@Nullable String> terms) {
        List<@Nullable String> all = terms == null ? List.of() : CollectionConverters.asJava(terms);
        for (String term : all) {
            if (term != null) {
                counter.accept(kind(term), term);
            }
        }
        return counter.takeCounts();
    }

    /** The key that {@link #count} gives a term. */
    static String key(String term) {
        return Term.key(kind(term), term);
    }

    private static TermKind kind(String term) {
        for (Map.Entry<TermKind, String> prefix : PREFIXES.entrySet()) {
            if (term.startsWith(prefix.getValue())) {
                return prefix.getKey();
            }
        }
        return TermKind.WORDS;
    }
}
