package dev.docsim.input.file;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.StringUtils;

/** The compressed formats, by their extensions. A file may be several compressed members, one after another. */
enum Compression {
    GZ,
    ZST,
    BZ2,
    XZ;

    private static final long BYTES_ALLOWED_AT_ANY_RATIO = 256_000_000;

    /** Under gzip, text shrinks to about a third, and many copies of one text to about 1/170. */
    private static final int MAX_RATIO = 500;

    /** Four times what xz's highest preset needs. A file's header could otherwise claim gigabytes. */
    private static final int MAX_XZ_MEMORY_KIB = 256 << 10;

    /** The window of {@code zstd --long=31}, 2 GiB. The decoder touches only as much of it as the content fills. */
    private static final int MAX_ZSTD_WINDOW_LOG = 31;

    static Optional<Compression> of(String fileName) {
        String extension = StringUtils.substringAfterLast(fileName, '.');
        return Stream.of(values())
                .filter(format -> format.name().equalsIgnoreCase(extension))
                .findFirst();
    }

    /** The stream fails on a decompression bomb, before that fills the memory or the disk. */
    InputStream decompress(InputStream stored) throws IOException {
        BoundedInputStream counted =
                BoundedInputStream.builder().setInputStream(stored).get();
        return new ProxyInputStream(decoder(new BufferedInputStream(counted, 1 << 16))) {
            private long expanded;

            @Override
            protected void afterRead(int count) throws IOException {
                expanded += Math.max(0, count);
                if (expanded > Math.max(BYTES_ALLOWED_AT_ANY_RATIO, MAX_RATIO * counted.getCount())) {
                    throw new IOException(
                            "it expands past 256 MB and " + MAX_RATIO + " times its size, the limit for a "
                                    + "compressed file; if that is right, unpack it first");
                }
            }
        };
    }

    private InputStream decoder(InputStream in) throws IOException {
        return switch (this) {
            // The JDK's own reader would take a damaged second member for the end of the file.
            case GZ ->
                GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
            case ZST -> new ZstdInputStream(in).setLongMax(MAX_ZSTD_WINDOW_LOG);
            case BZ2 -> new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
            case XZ ->
                XZCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .setMemoryLimitKiB(MAX_XZ_MEMORY_KIB)
                        .get();
        };
    }
}
