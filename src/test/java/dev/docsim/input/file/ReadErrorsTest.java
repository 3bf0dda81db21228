package dev.docsim.input.file;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import dev.docsim.input.document.TestWorkbooks;
import dev.docsim.input.table.Tables;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage may be skipped. Any other failure to read must fail the task. */
class ReadErrorsTest {
    private final Path folder = Fixtures.scratch();

    private Path save(String name) throws IOException {
        Path file = folder.resolve(name);
        byte[] table = "id,text\n1,fox\n".getBytes(UTF_8);
        if (name.endsWith(".parquet")) {
            docsim(
                            "score",
                            Fixtures.file("a.csv", "text,b\nfox,hen\n"),
                            "--text-column",
                            "text,b",
                            "--measure",
                            "cosine",
                            "--output",
                            file)
                    .succeeded();
            return file;
        }
        return Fixtures.write(
                file,
                switch (name) {
                    case "a.jsonl" -> "{\"text\": \"fox\"}".getBytes(UTF_8);
                    case "a.csv.gz" -> Tables.gzip(table, 1);
                    case "a.xlsx" ->
                        TestWorkbooks.of("<row><c t='str'><v>text</v></c></row><row><c t='str'><v>fox</v></c></row>");
                    default -> table;
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.txt", "a.csv", "a.csv.gz", "a.jsonl", "a.xlsx", "a.parquet"})
    void aFailedReadIsNeverSkippedWhereverItStrikes(String name) throws IOException {
        save(name);
        for (int reads = 0; ; reads++) {
            AtomicInteger left = new AtomicInteger(reads);
            Run run = FragileDisk.withReads(
                    step -> {
                        if (step.startsWith("read") && left.getAndDecrement() == 0) {
                            throw new IOException("Connection reset");
                        }
                    },
                    () -> docsim("vectors", "fragile://" + folder, PLAIN, "--skip-unreadable"));
            if (left.get() >= 0) {
                assertThat(reads).isPositive();
                assertThat(run.column("term")).contains("fox");
                return;
            }
            assertThat(run.status()).as(run.err()).isEqualTo(1);
            assertThat(run.err()).contains(name, "Connection reset");
        }
    }

    @Test
    void sparkRetriesTheTask() throws IOException {
        save("a.txt");
        AtomicBoolean failed = new AtomicBoolean();

        Run run = Run.withSpark(
                Map.of("spark.master", "local[1,2]", FragileDisk.SETTING, FragileDisk.class.getName()),
                () -> FragileDisk.withReads(
                        step -> {
                            if (step.startsWith("read") && !failed.getAndSet(true)) {
                                throw new IOException("Connection reset");
                            }
                        },
                        () -> docsim("vectors", "fragile://" + folder, PLAIN, "--skip-unreadable")));

        assertThat(failed).isTrue();
        assertThat(run.column("term")).contains("fox");
    }

    @Test
    void runningOutOfMemoryIsNoDamageHoweverItIsWrapped() {
        OutOfMemoryError error = new OutOfMemoryError();

        assertThatThrownBy(() -> ReadErrors.describeDamage(new IOException(new IllegalStateException(error))))
                .isSameAs(error);
    }

    @Test
    void aPdfThatUnpacksPastTheLimitIsDamageWithoutFillingTheMemory() throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            PDStream content = new PDStream(pdf);
            try (OutputStream out = content.createOutputStream(COSName.FLATE_DECODE)) {
                byte[] spaces = " ".repeat(1_000_000).getBytes(UTF_8);
                for (int i = 0; i < 260; i++) {
                    out.write(spaces);
                }
            }
            pdf.addPage(new PDPage());
            pdf.getPage(0).setContents(content);
            pdf.save(folder.resolve("a.pdf").toFile());
        }

        docsim("vectors", folder).refused("a.pdf", "limit");
    }

    @Test
    void aDamagedLaterGzipMemberIsNoEndOfFile() {
        byte[] member = Tables.gzip("{\"text\": \"fox\"}\n".getBytes(UTF_8), 1);
        byte[] both = ArrayUtils.addAll(member, member);
        assertThat(docsim("vectors", Fixtures.write(folder.resolve("a.jsonl.gz"), both))
                        .rows())
                .hasSize(2);

        both[member.length] ^= 1;
        docsim("vectors", Fixtures.write(folder.resolve("a.jsonl.gz"), both)).refused("a.jsonl.gz");
    }
}
