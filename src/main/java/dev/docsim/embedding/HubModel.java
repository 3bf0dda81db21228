package dev.docsim.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A model on the hub, at one commit. What the cache has is used without a connection, so a job's vectors do not change
 * when the model's owner publishes a new revision. Not thread-safe.
 */
final class HubModel implements ModelSource {
    private static final int TIMEOUT_MILLIS = 120_000;
    private static final String COMMIT = "[0-9a-f]{40}";

    /** In the header of a model's card, as a value or as the first item of a list. */
    private static final Pattern ORIGINAL = Pattern.compile("(?m)^base_model:[\\s-]*(\\w[\\w.-]*/\\w[\\w.-]*)\\s*$");

    private final Hub hub;
    private final String name;
    private final String revision;
    private final HubCache cache;
    private @Nullable String commit;

    HubModel(Hub hub, String name, String revision) {
        this.hub = hub;
        this.name = name;
        this.revision = revision;
        cache = new HubCache(hub.cache().resolve("models--" + name.replace("/", "--")));
        commit = revision.matches(COMMIT) ? revision : null;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<String> commit() {
        return Optional.ofNullable(commit);
    }

    @Override
    public Optional<ModelSource> original() throws IOException {
        Matcher named = ORIGINAL.matcher(new String(read("README.md").orElse(new byte[0]), UTF_8));
        if (!named.find()) {
            return Optional.empty();
        }
        HubModel original = new HubModel(hub, named.group(1), "main");
        // A cache that another client has filled may have the copy alone.
        boolean unreachable = hub.offline() && original.cache.commitOf("main").isEmpty();
        return unreachable ? Optional.empty() : Optional.of(original);
    }

    @Override
    public Optional<byte[]> read(String file) throws IOException {
        commit = commit == null ? cache.commitOf(revision).orElse(null) : commit;
        Optional<byte[]> cached = commit == null ? Optional.empty() : cache.read(commit, file);
        if (cached.isPresent() || (commit != null && cache.isKnownAbsent(commit, file))) {
            return cached;
        }
        if (hub.offline()) {
            if (commit == null) {
                throw new UserError("The model " + name + " is not in " + hub.cache() + ", and HF_HUB_OFFLINE is "
                        + "set. Run once without it, or name a folder with --model.");
            }
            return Optional.empty();
        }
        try {
            return fetch(file);
        } catch (IOException e) {
            throw new UserError("Could not fetch " + file + " of the model " + name + " from " + host() + " into "
                    + hub.cache() + ": " + e.getMessage() + ". Try again, set HF_ENDPOINT to a mirror, or name a "
                    + "folder with --model.");
        }
    }

    private String host() {
        return URI.create(hub.endpoint()).getHost();
    }

    private Optional<byte[]> fetch(String file) throws IOException {
        URI address = URI.create(
                String.join("/", hub.endpoint(), name, "resolve", Objects.requireNonNullElse(commit, revision), file));
        // Only the hub's own answer has the commit and the hash, and not that of the server it redirects to.
        HttpURLConnection first = open(address);
        int status = first.getResponseCode();
        if (status >= 400 && status < 500 && status != 429 && (commit == null || status != 404)) {
            throw new UserError("--model " + name + ": there is no such folder, and " + host()
                    + " has no public model of that name with a " + file + " at the revision " + revision
                    + ". Check the name.");
        }
        if (status == 404) {
            cache.markAbsent(Objects.requireNonNull(commit), file);
            return Optional.empty();
        }
        HttpURLConnection answer = first;
        for (int hops = 0; answer.getResponseCode() / 100 == 3 && hops < 5; hops++) {
            first = first.getHeaderField("X-Repo-Commit") == null ? answer : first;
            answer = open(URI.create(answer.getURL().toString()).resolve(answer.getHeaderField("Location")));
        }
        first = first.getHeaderField("X-Repo-Commit") == null ? answer : first;
        String stated = Objects.toString(
                        first.getHeaderField("X-Linked-Etag"), Objects.toString(first.getHeaderField("ETag"), ""))
                .replaceAll("^W/|\"", "");
        byte[] content = download(answer, file, stated);
        if (commit == null) {
            String named = Objects.toString(first.getHeaderField("X-Repo-Commit"), "");
            commit = named.matches(COMMIT) ? named : revision;
            cache.setCommit(revision, commit);
        }
        cache.store(commit, file, content, HubCache.isHash(stated) ? stated : DigestUtils.sha256Hex(content));
        return Optional.of(content);
    }

    private byte[] download(HttpURLConnection answer, String file, String hash) throws IOException {
        if (answer.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException("it answered with status " + answer.getResponseCode());
        }
        long size = answer.getContentLengthLong();
        String amount =
                size < 100_000 ? (size + 999) / 1000 + " kB" : String.format(Locale.ROOT, "%.1f MB", size / 1e6);
        hub.notices()
                .accept("Fetching " + file + (size < 0 ? "" : " (" + amount + ")") + " of " + name + " from " + host()
                        + ".");
        try (InputStream in = answer.getInputStream()) {
            byte[] content = in.readAllBytes();
            if ((size >= 0 && content.length != size) || (HubCache.isHash(hash) && !HubCache.hasHash(content, hash))) {
                throw new IOException("the download is damaged or incomplete");
            }
            return content;
        }
    }

    private static HttpURLConnection open(URI address) throws IOException {
        if (!(address.toURL().openConnection() instanceof HttpURLConnection connection)) {
            throw new IOException("its address is not HTTP");
        }
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        return connection;
    }
}
