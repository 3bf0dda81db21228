package dev.docsim.input.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that an input names.
 *
 * @param name its path below the input, with {@code /} between folders
 * @param display its path as the user would write it
 * @param skip why the file is not to be opened; null if it is
 */
public record SourceFile(
        Path path,
        String name,
        String display,
        long size,
        @Nullable SkipReason skip) implements Serializable {
    /** How Hive and Spark name the folder for rows without a value. */
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    private static final Pattern PERCENT_ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");
    /** Windows hides its folder settings and Office's lock files by an attribute, which a copy loses. */
    private static final Pattern HIDDEN = Pattern.compile("(^|/)(\\.|~\\$|(Thumbs\\.db|desktop\\.ini)$)");

    private static final Pattern MARKER = Pattern.compile("(^|/)_([^/.]*$|[^/=]*/)");

    /** In lower case, and without a compression suffix: {@code csv} for {@code a.CSV.gz}. */
    public String extension() {
        String plain = isCompressed() ? StringUtils.substringBeforeLast(name, ".") : name;
        return FilenameUtils.getExtension(plain).toLowerCase(Locale.ROOT);
    }

    /** The columns that folders such as {@code day=2026-01-01} give the file. */
    public Map<String, String> partitionColumns() {
        Map<String, String> columns = new LinkedHashMap<>();
        for (String folder : name.substring(0, name.lastIndexOf('/') + 1).split("/", -1)) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                columns.put(
                        unescaped(folder.substring(0, equals)),
                        unescaped(folder.substring(equals + 1).replace(NULL_PARTITION, "")));
            }
        }
        return columns;
    }

    private static String unescaped(String text) {
        return PERCENT_ESCAPES
                .matcher(text)
                .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
    }

    public boolean isHidden() {
        return HIDDEN.matcher(name).find();
    }

    /** Whether it is a hidden or bookkeeping file beside a table's parts, such as {@code _SUCCESS}. */
    boolean isMarker() {
        return isHidden() || MARKER.matcher(name).find();
    }

    boolean isIgnored() {
        return skip != null && skip.status() == ReadStatus.IGNORED;
    }

    /** Whether it is a link that is left out, and would otherwise be read. */
    boolean isUnfollowedLink() {
        return skip != null && skip.isLink() && !isHidden();
    }

    public InputStream open(Storage storage) throws IOException {
        InputStream raw = FileStream.open(storage, this);
        try {
            Optional<Compression> compression = Compression.of(name);
            return compression.isPresent() && size > 0 ? compression.get().decompress(raw) : raw;
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    public boolean isCompressed() {
        return Compression.of(name).isPresent();
    }

    /** A range of the stored bytes. */
    public InputStream open(Storage storage, long from, long to) throws IOException {
        FileStream in = FileStream.open(storage, this);
        in.seek(from);
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(to - from)
                .get();
    }

    /** Cuts a list of files into consecutive groups of about equal cost, one for each task. */
    static List<List<SourceFile>> spread(List<SourceFile> files, int cores) {
        long total = files.stream().mapToLong(SourceFile::cost).sum();
        long costPerTask = Math.max(1 << 20, Math.min(64 << 20, total / (2L * cores)));
        List<List<SourceFile>> groups = new ArrayList<>();
        long cost = costPerTask;
        for (SourceFile file : files) {
            if (cost >= costPerTask) {
                groups.add(new ArrayList<>());
                cost = 0;
            }
            groups.get(groups.size() - 1).add(file);
            cost += file.cost();
        }
        return groups;
    }

    /** The cost of reading the file, in bytes. Opening it costs about as much as reading 8 KiB. */
    private long cost() {
        return size + 8192;
    }
}
