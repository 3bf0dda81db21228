package dev.docsim.input.file;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    /** A frame of RFC 8878 with one raw block and no content size, as {@code zstd --long} writes from a pipe. */
    private static byte[] createZstdFrame(int windowLog, String content) {
        byte[] bytes = content.getBytes(UTF_8);
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        frame.writeBytes(new byte[] {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD, 0, (byte) ((windowLog - 10) << 3)});
        frame.writeBytes(new byte[] {(byte) (bytes.length << 3 | 1), 0, 0});
        frame.writeBytes(bytes);
        return frame.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {28, 31})
    void aZstdFileWithALongWindowIsRead(int windowLog) {
        Path directory = Fixtures.scratch();
        Path table = Fixtures.write(directory.resolve("a.csv.zst"), createZstdFrame(windowLog, "text\nfox\n"));
        Path document = Fixtures.write(directory.resolve("a.txt.zst"), createZstdFrame(windowLog, "hen"));

        assertThat(docsim("vectors", table, PLAIN).column("term")).containsExactly("fox");
        assertThat(docsim("vectors", document, PLAIN).column("term")).containsExactly("hen");
    }
}
