package dev.docsim.meaning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import net.sf.extjwnl.JWNLException;
import net.sf.extjwnl.data.IndexWord;
import net.sf.extjwnl.data.POS;
import net.sf.extjwnl.data.Pointer;
import net.sf.extjwnl.data.PointerType;
import net.sf.extjwnl.data.Synset;
import net.sf.extjwnl.data.Word;
import net.sf.extjwnl.dictionary.Dictionary;

/**
 * WordNet 3.1, opened on first use and shared by all threads. Words are looked up as they are spelled. A sense is
 * represented by an int, since reading a synset is slow and most senses are only compared.
 */
final class WordNet {
    static final Set<PointerType> HYPERNYMS = EnumSet.of(PointerType.HYPERNYM, PointerType.INSTANCE_HYPERNYM);

    private static final int POS_BITS = 3;
    private static final Dictionary DICTIONARY = unchecked(Dictionary::getDefaultResourceInstance);
    private static final Map<Integer, Integer> DEPTHS = new ConcurrentHashMap<>();

    private interface Lookup<T> {
        T get() throws JWNLException;
    }

    private WordNet() {}

    /** The word's commonest senses: up to {@code max} in each part of speech. */
    static IntList senses(String word, int max) {
        IntList senses = new IntArrayList();
        for (POS pos : POS.values()) {
            IndexWord entry = unchecked(() -> DICTIONARY.getIndexWord(pos, word));
            long[] offsets = entry == null ? new long[0] : entry.getSynsetOffsets();
            for (int i = 0; i < Math.min(max, offsets.length); i++) {
                senses.add(sense(pos, offsets[i]));
            }
        }
        return senses;
    }

    static IntList senses(String word) {
        return senses(word, Integer.MAX_VALUE);
    }

    /** The senses that these kinds of pointer lead to. */
    static IntList follow(int sense, Set<PointerType> kinds) {
        IntList targets = new IntArrayList();
        for (Pointer pointer : read(sense).getPointers()) {
            if (kinds.contains(pointer.getType())) {
                targets.add(sense(unchecked(pointer::getTargetPOS), unchecked(pointer::getTargetOffset)));
            }
        }
        return targets;
    }

    /** How many senses the longest chain of hypernyms from this one has, itself included. */
    static int depth(int sense) {
        Integer depth = DEPTHS.get(sense);
        if (depth == null) {
            IntList hypernyms = follow(sense, HYPERNYMS);
            depth = 1 + hypernyms.intStream().map(WordNet::depth).max().orElse(0);
            DEPTHS.put(sense, depth);
        }
        return depth;
    }

    static boolean isVerb(int sense) {
        return partOfSpeech(sense) == POS.VERB;
    }

    /** The sense's synonyms, definition and examples. */
    static String entry(int sense) {
        Synset synset = read(sense);
        return synset.getWords().stream().map(Word::getLemma).collect(joining(" ")) + " " + synset.getGloss();
    }

    /** The antonyms of the word in these of its senses, with their synonyms: for "safe", "dangerous" and "unsafe". */
    static Set<String> opposites(String word, IntList senses) {
        Set<String> opposites = new HashSet<>();
        senses.forEach(sense -> {
            for (Pointer pointer : read(sense).getPointers()) {
                if (pointer.getType() == PointerType.ANTONYM
                        && pointer.getSource() instanceof Word source
                        && source.getLemma().equalsIgnoreCase(word)) {
                    for (Word opposite : unchecked(pointer::getTargetSynset).getWords()) {
                        opposites.add(opposite.getLemma().toLowerCase(Locale.ROOT));
                    }
                }
            }
        });
        return Set.copyOf(opposites);
    }

    /** For each word, how often it occurs in the texts that WordNet's senses were counted in. */
    static Map<String, Integer> counts() {
        // The library gives a count only with its sense, which would mean reading every sense of every word.
        String list = "/net/sf/extjwnl/data/wordnet/wn31/cntlist.rev";
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(requireNonNull(Dictionary.class.getResourceAsStream(list)), UTF_8))) {
            return lines.lines()
                    .collect(Collectors.toMap(
                            line -> line.substring(0, line.indexOf('%')).replace('_', ' '),
                            line -> Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1)),
                            Integer::sum));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int sense(POS pos, long offset) {
        return (int) offset << POS_BITS | pos.getId();
    }

    private static POS partOfSpeech(int sense) {
        return POS.getPOSForId(sense & ((1 << POS_BITS) - 1));
    }

    private static Synset read(int sense) {
        return unchecked(() -> DICTIONARY.getSynsetAt(partOfSpeech(sense), sense >> POS_BITS));
    }

    private static <T> T unchecked(Lookup<T> lookup) {
        try {
            return lookup.get();
        } catch (JWNLException e) {
            throw new IllegalStateException("The bundled WordNet cannot be read", e);
        }
    }
}
