package dev.docsim.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;

/** A Hadoop glob pattern that also takes {@code **} for any number of folders. Hadoop reads that as one star. */
public final class Glob {
    private static final String ANY_DEPTH = "**";

    /** Braces with a slash inside expand to several alternatives. Each has one pattern for each level of a path. */
    private final List<List<Level>> alternatives = new ArrayList<>();

    private record Level(String text, GlobPattern pattern) {}

    private Glob() {}

    /** Empty if the text is no valid pattern. */
    public static Optional<Glob> parse(String pattern) {
        Glob glob = new Glob();
        try {
            // "**.txt" means "**/*.txt".
            for (String alternative : GlobExpander.expand(pattern.replaceAll("(^|/)\\*\\*(?=[^/])", "$1**/*"))) {
                glob.alternatives.add(levels(alternative).stream()
                        .map(level -> new Level(level, new GlobPattern(level)))
                        .toList());
            }
        } catch (IOException | RuntimeException notAPattern) {
            return Optional.empty();
        }
        return Optional.of(glob);
    }

    /** Whether the pattern matches the path, or a folder that the path is in. */
    public boolean includes(String path) {
        return alternatives.stream().anyMatch(pattern -> matches(pattern, levels(path), false));
    }

    /** Whether the pattern could match something in this folder. */
    public boolean reachesInto(String folder) {
        return alternatives.stream().anyMatch(pattern -> matches(pattern, levels(folder), true));
    }

    private static boolean matches(List<Level> pattern, List<String> path, boolean prefixSuffices) {
        if (pattern.isEmpty() || path.isEmpty()) {
            return pattern.isEmpty() || prefixSuffices;
        }
        List<Level> laterLevels = pattern.subList(1, pattern.size());
        List<String> below = path.subList(1, path.size());
        return pattern.get(0).text.equals(ANY_DEPTH)
                ? matches(laterLevels, path, prefixSuffices) || matches(pattern, below, prefixSuffices)
                : pattern.get(0).pattern.matches(path.get(0)) && matches(laterLevels, below, prefixSuffices);
    }

    private static List<String> levels(String path) {
        return List.of(StringUtils.split(path, '/'));
    }
}
