package dev.docsim.corpus;

import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.engine.PackedStrings;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.text.StopWords;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Narrows a partition's analyses to some kinds of term, and either drops its stop words or counts them as terms. */
final class AnalysisFilter {
    private final PackedAnalyses all;
    private final boolean keepsHashes;

    /** For each term, its number in the new dictionary, or -1 if it is dropped. */
    private final int[] newNumbers;

    private final PackedStrings.Builder dictionary = new PackedStrings.Builder();

    /** For each new term number, its index in the counts being built plus 1, or 0 if it is not there yet. */
    private final int[] slots;

    /** Room for the counts being built, and for each of the old terms, its index among them or -1. */
    private int[] terms = {};

    private int[] counts = {};
    private int[] degrees = {};
    private int[] newIndices = {};

    AnalysisFilter(PackedAnalyses all, AnalyzerSettings narrower) {
        this.all = all;
        keepsHashes = narrower.kinds().contains(TermKind.SHINGLE_HASHES);
        boolean keepsStopped = narrower.stopWords().equals(StopWords.NONE);
        Object2IntOpenHashMap<String> kept = new Object2IntOpenHashMap<>();
        newNumbers = new int[all.dictionary().size()];
        for (int term = 0; term < newNumbers.length; term++) {
            String key = all.dictionary().get(term);
            String plain = Term.unstopped(key);
            boolean wanted = narrower.kinds().contains(Term.kind(plain)) && (keepsStopped || !Term.isStopped(key));
            newNumbers[term] = wanted
                    ? kept.computeIfAbsent(plain, unknown -> {
                        dictionary.add(plain);
                        return kept.size();
                    })
                    : -1;
        }
        slots = new int[kept.size()];
    }

    PackedAnalyses apply() {
        Stream<Analysis> analyses = IntStream.range(0, all.size()).mapToObj(all::get);
        return new PackedAnalyses(dictionary.build(), analyses.map(this::narrow).toList());
    }

    private Analysis narrow(Analysis analysis) {
        TermCounts termCounts = narrow(analysis.termCounts());
        boolean emptied = analysis.status() == ReadStatus.OK
                && termCounts.isEmpty()
                && analysis.embedding().isEmpty();
        return new Analysis(
                analysis.content(),
                analysis.text(),
                analysis.characters(),
                emptied ? ReadStatus.EMPTY : analysis.status(),
                emptied ? Analysis.NO_TERMS : analysis.reason(),
                analysis.snippet(),
                analysis.decoding(),
                termCounts,
                analysis.embedding(),
                analysis.copyEvidence());
    }

    /** A lemma may be a stop word in one place and not in another, so two entries may become one. */
    private TermCounts narrow(TermCounts termCounts) {
        terms = IntArrays.grow(terms, termCounts.size(), 0);
        counts = IntArrays.grow(counts, termCounts.size(), 0);
        degrees = IntArrays.grow(degrees, termCounts.size(), 0);
        newIndices = IntArrays.grow(newIndices, termCounts.size(), 0);
        // In a loop of its own, so that the lookups' cache misses overlap.
        for (int i = 0; i < termCounts.size(); i++) {
            newIndices[i] = newNumbers[termCounts.terms()[i]];
        }
        int size = 0;
        for (int i = 0; i < termCounts.size(); i++) {
            int term = newIndices[i];
            if (term >= 0) {
                if (slots[term] == 0) {
                    terms[size] = term;
                    counts[size] = 0;
                    degrees[size] = 0;
                    slots[term] = ++size;
                }
                newIndices[i] = slots[term] - 1;
                counts[newIndices[i]] += termCounts.counts()[i];
                degrees[newIndices[i]] += termCounts.degree(i);
            }
        }
        for (int i = 0; i < size; i++) {
            slots[terms[i]] = 0;
        }
        return new TermCounts(
                Arrays.copyOf(terms, size),
                Arrays.copyOf(counts, size),
                Arrays.copyOf(degrees, Math.min(size, termCounts.degrees().length)),
                keepsHashes ? termCounts.hashes() : TermCounts.EMPTY.hashes(),
                termCounts.byColumn().merge(newIndices, size));
    }
}
