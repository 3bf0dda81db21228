package dev.docsim.nightly;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import dev.docsim.UserError;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.Storage;
import dev.docsim.input.document.SmallFiles;
import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Parses a job file and its includes. Typesafe Config alone would silently skip a missing include, and drop a Spark
 * setting whose key is a prefix of another's.
 */
final class HoconFiles {
    private static final String SPARK_SETTINGS = SparkOptions.CONF.name();

    private static final int MAX_INCLUDE_DEPTH = 10;

    /**
     * In HOCON, {@code a.b.c} replaces the value of {@code a.b}, but Spark's settings need both. So for them the file
     * is parsed again, with this added to the key of every plain value.
     */
    private static final String LEAF = "=";

    /** A string, a comment, a substitution, or else (group 1) what stands between a key and its plain value. */
    private static final Pattern TOKEN = Pattern.compile(
            "\"\"\"(?s:.*?)\"{3,}|\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:#|//).*|\\$\\{[^}]*}|\\+=|(\\s*+[=:])(?!\\s*+\\{)");

    private HoconFiles() {}

    static Config read(Storage storage, String location) {
        Config job = new Includer(storage, location, 0, UnaryOperator.identity()).parse();
        ConfigValue settings = new Includer(storage, location, 0, HoconFiles::markLeaves)
                .parse()
                .root()
                .get(SPARK_SETTINGS);
        return (settings == null ? job : job.withValue(SPARK_SETTINGS, settings)).resolve();
    }

    private static String markLeaves(String text) {
        return TOKEN.matcher(text).replaceAll(token -> token.group(1) == null ? "$0" : ".\"" + LEAF + "\"$1");
    }

    /** The Spark settings, each as {@code KEY=VALUE}. The job has a block of them, or one or a list in that form. */
    static List<String> sparkSettings(Config job) {
        Config block = job.getConfig(SPARK_SETTINGS);
        List<String> settings = new ArrayList<>();
        for (String path :
                block.entrySet().stream().map(Map.Entry::getKey).sorted().toList()) {
            String key = ConfigUtil.splitPath(path).stream()
                    .filter(part -> !part.equals(LEAF))
                    .collect(Collectors.joining("."));
            settings.addAll(
                    key.isEmpty() ? strings(block, path) : List.of(key + "=" + String.join(",", strings(block, path))));
        }
        return settings;
    }

    /** The items of a list, or else the one value. */
    static List<String> strings(Config config, String path) {
        return config.getAnyRef(path) instanceof List ? config.getStringList(path) : List.of(config.getString(path));
    }

    /** Resolves a relative path against the folder of the file that names it. */
    static String resolvePath(String file, String path) {
        boolean asGiven = path.isEmpty() || path.startsWith("/") || Storage.hasScheme(path);
        return asGiven ? path : file.substring(0, file.lastIndexOf('/') + 1) + path;
    }

    /** The library's own includer knows no Hadoop paths, and passes over a missing file in silence. */
    private record Includer(Storage storage, String location, int depth, UnaryOperator<String> rewrite)
            implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {

        Config parse() {
            if (depth > MAX_INCLUDE_DEPTH) {
                throw new UserError(location + " includes itself. Remove that include.");
            }
            return ConfigFactory.parseString(
                    rewrite.apply(SmallFiles.text(storage, location)),
                    ConfigParseOptions.defaults().setOriginDescription(location).setIncluder(this));
        }

        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        @Override
        public ConfigObject include(ConfigIncludeContext context, String path) {
            return new Includer(storage, resolvePath(location, path), depth + 1, rewrite)
                    .parse()
                    .root();
        }

        @Override
        public ConfigObject includeFile(ConfigIncludeContext context, File file) {
            return include(context, file.getPath());
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
            throw notAFile("url");
        }

        @Override
        public ConfigObject includeResources(ConfigIncludeContext context, String resource) {
            throw notAFile("classpath");
        }

        private UserError notAFile(String kind) {
            return new UserError(
                    location + ": a job cannot include " + kind + "(…). Name a file: include \"other.conf\".");
        }
    }
}
