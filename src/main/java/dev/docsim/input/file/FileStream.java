package dev.docsim.input.file;

import dev.docsim.engine.Storage;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;

/** A file's stored bytes, not decompressed. Every failure to read them is a {@link StorageException}. */
public final class FileStream extends DelegatingSeekableInputStream {
    private final SourceFile file;
    private final FSDataInputStream source;

    private FileStream(SourceFile file, FSDataInputStream source) {
        super(new org.apache.commons.io.input.ProxyInputStream(source) {
            @Override
            protected void handleIOException(IOException e) {
                throw new StorageException(file.display(), e);
            }
        });
        this.file = file;
        this.source = source;
    }

    public static FileStream open(Storage storage, SourceFile file) {
        try {
            return new FileStream(file, storage.fileSystem(file.path()).open(file.path()));
        } catch (IOException e) {
            throw new StorageException(file.display(), e);
        }
    }

    @Override
    public long getPos() throws IOException {
        return source.getPos();
    }

    @Override
    public void seek(long position) throws EOFException {
        // Only a damaged file points outside itself.
        if (position < 0 || position > file.size()) {
            throw new EOFException();
        }
        try {
            source.seek(position);
        } catch (IOException e) {
            throw new StorageException(file.display(), e);
        }
    }
}
