package dev.docsim.incremental;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded texts, and what a night does to them. */
public final class Changing {
    private Changing() {}

    /** Up to so many skewed words, some of which only a few texts have. */
    public static String text(Random random, int maxLength) {
        return Stream.generate(() ->
                        "w" + (int) Math.pow(random.nextInt(9) == 0 ? 2000 : 150, Math.sqrt(random.nextDouble())))
                .limit(3 + random.nextInt(maxLength))
                .collect(Collectors.joining(" "));
    }

    /** With some copies, and a text without terms. */
    public static Map<String, String> texts(Random random, String prefix, int size) {
        List<String> texts = new ArrayList<>(List.of(""));
        while (texts.size() < size) {
            texts.add(random.nextInt(12) == 0 ? texts.get(random.nextInt(texts.size())) : text(random, 24));
        }
        Map<String, String> byId = new TreeMap<>();
        texts.forEach(text -> byId.put(prefix + random.nextInt(1000) + "-" + byId.size(), text));
        return byId;
    }

    /** Adds a text and a copy, and edits, removes and renames one each. */
    public static void change(Random random, Map<String, String> texts) {
        List<String> ids = new ArrayList<>(texts.keySet());
        Collections.shuffle(ids, random);
        texts.put(ids.get(0) + "+", text(random, 24));
        texts.put(ids.get(1) + "=", texts.get(ids.get(2)));
        texts.put(ids.get(3), (texts.get(ids.get(3)) + " " + text(random, 2)).strip());
        texts.remove(ids.get(4));
        texts.put(ids.get(5) + "~", texts.remove(ids.get(6)));
    }
}
