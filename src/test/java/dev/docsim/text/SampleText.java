package dev.docsim.text;

import java.util.List;
import java.util.Random;

/** Seeded texts for tests and benchmarks. */
public final class SampleText {
    private static final List<String> SUBJECTS = list(
            "The old ferry|Dr. Okafor|A colourful parrot|Our neighbours|She|Quillby Mining Corp.|Nobody in the U.S.|I");
    private static final List<String> VERBS = list(
            "carried|didn't notice|was painting|has never liked|cannot afford|will weigh|snorkelled past|left|saw");
    private static final List<String> OBJECTS = list("two crates of ripe plums|the mayor's well-kept garden|"
            + "1 1/2 tons of gravel|a \"harmless\" leak|the lighter boats|rising water levels|its zorbly flanges");
    private static final List<String> ENDINGS = list(
            ".|!| on Jan. 5.| (see fig. 2).| before the tide turned.|, didn't it?|... or so they say.| for $4.50.");

    private static final List<String> WORDS = list("the|of|is|I|It|The|saw|leaves|Building|running|better|mice|gonna|"
            + "cannot|can't|they're|Ann's|Mr|Inc|etc|No|fig|U.S|Yahoo|e-mail|long-term|and/or|example.com|a@b.org|"
            + "http://example.org/x|3|1/2|555|1234|4.5|1990s|10km|café|Zyxwell|blorking|<b>|<a href=\"x\">|&|-|--|.");
    private static final List<String> BEFORE = list("|||||||||||(|\"|'|$|>");
    private static final List<String> AFTER = list("||||||||||,|.|.|!|?|)|\"|.\"|.)|.,|...|....|:|;|'s|:)");
    private static final List<String> GAPS = list(" | | | | | | | | |  |\n|\n\n|");

    private SampleText() {}

    /** Grammatical sentences. */
    public static String prose(long seed, int sentences) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < sentences; i++) {
            text.append(String.join(" ", pick(random, SUBJECTS), pick(random, VERBS), pick(random, OBJECTS)));
            text.append(pick(random, ENDINGS)).append(' ');
        }
        return text.toString();
    }

    /** Awkward words and marks in any order. */
    public static String jumble(long seed, int words) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < words; i++) {
            for (List<String> part : List.of(BEFORE, WORDS, AFTER, GAPS)) {
                text.append(pick(random, part));
            }
        }
        return text.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> list(String choices) {
        return List.of(choices.split("\\|", -1));
    }
}
