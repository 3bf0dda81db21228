package dev.docsim.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One repository's folder in the Hugging Face cache. It has the layout of the hub's own clients, so each can use what
 * the other has fetched. A file is a link to a blob that is named by its hash.
 */
record HubCache(Path folder) {
    /** The commit that a branch or tag stood at when it was first fetched. */
    Optional<String> commitOf(String revision) throws IOException {
        Path reference = folder.resolve("refs").resolve(revision);
        return Files.isRegularFile(reference)
                ? Optional.of(Files.readString(reference).strip())
                : Optional.empty();
    }

    void setCommit(String revision, String commit) throws IOException {
        write(folder.resolve("refs").resolve(revision), commit.getBytes(UTF_8));
    }

    /** Empty if the file is not there, or is damaged. */
    Optional<byte[]> read(String commit, String file) throws IOException {
        Path link = snapshot(commit, file);
        if (!Files.isRegularFile(link)) {
            return Optional.empty();
        }
        String hash = link.toRealPath().getFileName().toString();
        return Optional.of(Files.readAllBytes(link)).filter(content -> !isHash(hash) || hasHash(content, hash));
    }

    void store(String commit, String file, byte[] content, String hash) throws IOException {
        Path blob = folder.resolve("blobs").resolve(hash);
        write(blob, content);
        Path link = snapshot(commit, file);
        Path unfinished = Files.createSymbolicLink(
                beside(link), requireNonNull(link.getParent()).relativize(blob));
        Files.move(unfinished, link, ATOMIC_MOVE);
    }

    boolean isKnownAbsent(String commit, String file) {
        return Files.exists(absence(commit, file));
    }

    void markAbsent(String commit, String file) throws IOException {
        write(absence(commit, file), new byte[0]);
    }

    static boolean isHash(String text) {
        return text.matches("[0-9a-f]{40}|[0-9a-f]{64}");
    }

    /** The hub knows a large file by its SHA-256, and a small one by the SHA-1 that Git gives it. */
    static boolean hasHash(byte[] content, String hash) {
        MessageDigest digest = hash.length() == 64
                ? DigestUtils.getSha256Digest()
                : DigestUtils.updateDigest(DigestUtils.getSha1Digest(), "blob " + content.length + "\0");
        return HexFormat.of().formatHex(digest.digest(content)).equals(hash);
    }

    private Path snapshot(String commit, String file) {
        return folder.resolve("snapshots").resolve(commit).resolve(file);
    }

    private Path absence(String commit, String file) {
        return folder.resolve(".no_exist").resolve(commit).resolve(file);
    }

    /** In one step, since another run may be reading or writing the same file. */
    private static void write(Path file, byte[] content) throws IOException {
        Path unfinished = beside(file);
        try {
            Files.move(Files.write(unfinished, content), file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    private static Path beside(Path file) throws IOException {
        return Files.createDirectories(file.getParent()).resolve(UUID.randomUUID() + ".incomplete");
    }
}
