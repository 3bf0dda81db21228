package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.engine.Glob;
import dev.docsim.engine.Storage;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/** Finds the files that a path or a pattern names. */
final class Listing {
    private static final Pattern FIRST_WILDCARD = Pattern.compile("[^/]*[*?\\[{]");

    private final Storage storage;
    private final boolean followLinks;
    private final List<SourceFile> files = new ArrayList<>();

    /** The folder that names are relative to, as the user wrote it: empty, or ending in a slash. */
    private final String displayBase;

    /** Which names below that folder are wanted; null for all. */
    private final @Nullable Glob pattern;

    private Listing(Storage storage, boolean followLinks, String displayBase, @Nullable Glob pattern) {
        this.storage = storage;
        this.followLinks = followLinks;
        this.displayBase = displayBase;
        this.pattern = pattern;
    }

    /** The files in order of their names. A name that exists is never taken for a pattern. */
    static List<SourceFile> of(Storage storage, String location, boolean followLinks) throws IOException {
        Path path = storage.locate(location);
        FileSystem system = storage.fileSystem(path);
        if (system.exists(path)) {
            FileStatus status = system.getFileStatus(path);
            return status.isDirectory()
                    ? new Listing(storage, followLinks, location.replaceFirst("/?$", "/"), null).list()
                    : List.of(new SourceFile(path, path.getName(), location, status.getLen(), null));
        }
        Matcher wildcard = FIRST_WILDCARD.matcher(location);
        Optional<Glob> pattern = wildcard.find() ? Glob.parse(location.substring(wildcard.start())) : Optional.empty();
        List<SourceFile> matches = pattern.isEmpty()
                ? List.of()
                : new Listing(storage, followLinks, location.substring(0, wildcard.start()), pattern.get()).list();
        if (matches.isEmpty()) {
            throw new UserError(location + ": there is no such file or folder. Check the path.");
        }
        return matches;
    }

    private List<SourceFile> list() throws IOException {
        Path base = storage.locate(displayBase.isEmpty() ? "." : displayBase);
        if (!storage.fileSystem(base).exists(base)) {
            return List.of();
        }
        if (Storage.isLocal(base)) {
            walk(java.nio.file.Path.of(base.toUri().getPath()).toRealPath());
        } else {
            listRemote(base, base);
        }
        files.sort(Comparator.comparing(SourceFile::name));
        return files;
    }

    private boolean includes(String name) {
        return pattern == null || pattern.includes(name);
    }

    private boolean reachesInto(String folder) {
        return pattern == null || pattern.reachesInto(folder);
    }

    private void listRemote(Path base, Path folder) throws IOException {
        FileSystem system = storage.fileSystem(folder);
        // An object store lists a whole tree much faster than folder by folder.
        RemoteIterator<? extends FileStatus> entries =
                includes(nameBelow(base, folder)) ? system.listFiles(folder, true) : system.listStatusIterator(folder);
        while (entries.hasNext()) {
            FileStatus entry = entries.next();
            String name = nameBelow(base, entry.getPath());
            if (entry.isDirectory() && reachesInto(name)) {
                listRemote(base, entry.getPath());
            } else if (!entry.isDirectory() && includes(name)) {
                files.add(new SourceFile(entry.getPath(), name, displayBase + name, entry.getLen(), null));
            }
        }
    }

    private static String nameBelow(Path base, Path path) {
        String prefix = StringUtils.stripEnd(base.toUri().getPath(), "/");
        return StringUtils.stripStart(path.toUri().getPath().substring(prefix.length()), "/");
    }

    /** Lists a local folder without Hadoop, which drops broken links silently and follows all others. */
    private void walk(java.nio.file.Path base) throws IOException {
        Set<FileVisitOption> options = followLinks ? Set.of(FileVisitOption.FOLLOW_LINKS) : Set.of();
        Files.walkFileTree(base, options, Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(java.nio.file.Path folder, BasicFileAttributes attributes) {
                return reachesInto(name(folder)) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(java.nio.file.Path file, BasicFileAttributes attributes)
                    throws IOException {
                String name = name(file);
                if (includes(name) || (attributes.isSymbolicLink() && reachesInto(name) && Files.isDirectory(file))) {
                    files.add(localFile(file, attributes.size(), whyNotOpened(file, attributes)));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(java.nio.file.Path file, IOException e) {
                // A link back to an enclosing folder holds nothing that is not listed anyway.
                if (e instanceof FileSystemLoopException || !reachesInto(name(file))) {
                    return FileVisitResult.CONTINUE;
                }
                SourceFile unopened = localFile(file, 0, SkipReason.ignored("a system folder"));
                if (unopened.isHidden() || file.endsWith("lost+found")) {
                    files.add(unopened);
                    return FileVisitResult.CONTINUE;
                }
                throw e instanceof AccessDeniedException
                        ? new UserError(unopened.display() + " cannot be opened. Check its permissions.")
                        : new StorageException(unopened.display(), e);
            }

            private SourceFile localFile(java.nio.file.Path file, long size, @Nullable SkipReason skip) {
                return new SourceFile(
                        new Path("file", null, file.toString()), name(file), displayBase + name(file), size, skip);
            }

            private String name(java.nio.file.Path file) {
                return base.relativize(file).toString();
            }
        });
    }

    private @Nullable SkipReason whyNotOpened(java.nio.file.Path file, BasicFileAttributes attributes)
            throws IOException {
        if (attributes.isSymbolicLink()) {
            return followLinks
                    ? SkipReason.unreadable("it is a link to nothing")
                    : SkipReason.link(Files.readSymbolicLink(file).toString());
        }
        return attributes.isRegularFile() ? null : SkipReason.unreadable("it is not a regular file");
    }
}
