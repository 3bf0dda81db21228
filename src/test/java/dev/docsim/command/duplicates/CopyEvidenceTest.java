package dev.docsim.command.duplicates;

import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.ShingleOracle;
import dev.docsim.input.document.Documents;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Negative controls: documents that {@code duplicates} must not remove, beside copies that it must. */
class CopyEvidenceTest {
    static final String FERRY = "The night ferry leaves the harbour at ten and reaches the islands before dawn";

    /** The ids that can go, each with its representative. */
    static List<String> listRemovals(Run run) {
        return run.rows().stream()
                .filter(row -> !row.get(0).equals(row.get(1)))
                .map(row -> row.get(0) + ">" + row.get(1))
                .toList();
    }

    private static String createMail(String attachmentName, String attachment) {
        return """
                Subject: Your bill
                Content-Type: multipart/mixed; boundary=b

                --b

                %s
                --b
                Content-Type: application/pdf
                Content-Disposition: attachment; filename=%s

                %s
                --b--
                """.formatted(FERRY, attachmentName, attachment);
    }

    @Test
    void aMissingTextNeverGroups() {
        Path table = Fixtures.file(
                "a.csv",
                "id,title,text\na,,\nb,,\nc,, \u00a0\nd,, \u00a0\ne,,<p><br></p>\n"
                        + "f,,<p><br></p>\ng,,n.a.\nh,,n.a.\ni,Ferry,\nj,Ferry,\nk,,fox\n");

        assertThat(docsim("duplicates", table, "--ignore", "n\\.a\\.").rows()).isEmpty();
        assertThat(listRemovals(docsim("duplicates", table, "--ignore", "n\\.a\\.", "--text-column", "title,text")))
                .containsExactly("j>i");
        assertThat(listRemovals(docsim(
                        "duplicates",
                        table,
                        "--ignore",
                        "n\\.a\\.",
                        "--text-column",
                        "title:2,text",
                        "--preset",
                        "records")))
                .containsExactly("j>i");
        assertThat(docsim("duplicates", table, "--against", Fixtures.corpus(Map.of("x", "", "y", "hen")))
                        .rows())
                .isEmpty();
    }

    @Test
    void theSummaryQuotesAnUnusuallyLargeGroup() {
        Map<String, String> texts = new TreeMap<>(Map.of("a", FERRY, "b", FERRY));
        IntStream.range(0, 30).forEach(i -> texts.put("p" + i, "[No abstract available]"));
        Path corpus = Fixtures.corpus(texts);

        assertThat(docsim("duplicates", corpus, "--partition-bytes", 1000).err())
                .contains("29, are copies of 'p0': \"[No abstract available]\"")
                .doesNotContain("ferry");
        assertThat(docsim("duplicates", corpus, "--no-snippets").err())
                .contains("copies of 'p0'.")
                .doesNotContain("No abstract");
    }

    @Test
    void aFileWithFewWordsGroupsOnlyWithTheSameBytes() throws IOException {
        Path directory = Fixtures.scratch();
        byte[] scan = Documents.pdf(" ");
        byte[] stamped = Documents.pdf("Scanned with a phone");
        Map<String, byte[]> files = Map.of(
                "a.pdf", scan,
                "b.pdf", scan,
                "c.pdf", Documents.pdf("  "),
                "d.pdf", stamped,
                "e.pdf", stamped,
                "f.pdf", Documents.pdf("Scanned with a phone "),
                "g.docx", Documents.word("Scanned with a phone"),
                "h.docx", Documents.word("one two three four five six seven eight"),
                "i.pdf", Documents.pdf("one two three four five six seven eight"));
        files.forEach((name, bytes) -> Fixtures.write(directory.resolve(name), bytes));
        Path other =
                Fixtures.write(Fixtures.scratch().resolve("x.pdf"), stamped).getParent();
        Fixtures.write(other.resolve("y.pdf"), Documents.pdf("   "));

        assertThat(listRemovals(docsim("duplicates", directory)))
                .containsExactly("b.pdf>a.pdf", "e.pdf>d.pdf", "i.pdf>h.docx");
        assertThat(listRemovals(docsim("duplicates", directory, "--against", other)))
                .containsExactly("d.pdf>x.pdf", "e.pdf>x.pdf");
    }

    @Test
    void aDirectoryOfOnlyScansHasItsCopiesFound() throws IOException {
        Path directory = Fixtures.scratch();
        byte[] scan = Documents.pdf(" ");
        Fixtures.write(directory.resolve("a.pdf"), scan);
        Fixtures.write(directory.resolve("b.pdf"), Documents.pdf("  "));
        Fixtures.write(directory.resolve("c.pdf"), scan);
        Path result = Fixtures.scratch().resolve("result");

        docsim("duplicates", directory, "--output", result).succeeded();

        assertThat(listRemovals(docsim("show", result))).containsExactly("c.pdf>a.pdf");
        assertThat(docsim("neighbors", directory, "--preset", "near-copies").rows())
                .isEmpty();
    }

    @Test
    void mailsWithDifferentAttachmentsAreNotCopies() {
        Path directory = Fixtures.scratch();
        Fixtures.write(directory.resolve("a.eml"), createMail("bill.pdf", "January"));
        Fixtures.write(directory.resolve("b.eml"), createMail("bill.pdf", "February"));
        Fixtures.write(
                directory.resolve("c.eml"), createMail("renamed.pdf", "January").replace("dawn", "dawn today"));
        Fixtures.write(directory.resolve("d.eml"), "Subject: Your bill\n\n" + FERRY);

        assertThat(listRemovals(docsim("duplicates", directory))).containsExactly("c.eml>a.eml");
    }

    @Test
    void theFilesOfAMaildirAreMails() {
        Path maildir = Fixtures.scratch();
        String header = "Received: by host\n\tfor desk\nMIME-Version: 1.0\n";
        String encoded = "\n\n" + Base64.getMimeEncoder().encodeToString((FERRY + "\nto all\n").getBytes(UTF_8));
        String mail = header + createMail("bill.pdf", "January").replace(FERRY, FERRY + "\nto all");
        Fixtures.write(maildir.resolve("1.host"), mail);
        Fixtures.write(maildir.resolve("2.host"), mail.replace("January", "February"));
        Fixtures.write(
                maildir.resolve("3.host"),
                mail.replace("\n\n" + FERRY + "\nto all", "\nContent-Transfer-Encoding: base64" + encoded));

        assertThat(docsim("duplicates", maildir).rows())
                .containsExactly(
                        List.of("1.host", "1.host", "1.000000", "true"),
                        List.of("3.host", "1.host", "1.000000", "true"));
    }

    @Test
    void anEmbeddingNeedsAThreshold() {
        Path table =
                Fixtures.file("a.jsonl", "{\"text\": \"fox\", \"v\": [9, 1]}\n{\"text\": \"hen\", \"v\": [9, 2]}\n");
        List<Object> options = List.of("--embedding-column", "v", "--embedding-weight", 1);

        docsim("duplicates", table, options).refused("--min-score");
        assertThat(listRemovals(docsim("duplicates", table, options, "--min-score", 0.99)))
                .containsExactly("2>1");
    }

    @Test
    void anAgainstThatContainsTheInputIsRefused() throws IOException {
        Path directory = Fixtures.scratch();
        Path train = Fixtures.write(directory.resolve("train.csv"), "id,text\n1,red fox\n");
        Fixtures.write(directory.resolve("test.csv"), "id,text\n2,red hen\n");
        Path link = Files.createSymbolicLink(Fixtures.scratch().resolve("link.csv"), train);

        docsim("duplicates", train, "--against", directory).refused("--against", "train.csv");
        docsim("duplicates", link, "--against", directory + "/t*.csv").refused("--against", "link.csv");
        assertThat(docsim("duplicates", train, "--against", directory + "/te*.csv")
                        .rows())
                .isEmpty();
    }

    @Test
    void aJobsOutputIsSearchedAsItsCorpusWouldBe() {
        Map<String, String> texts = ShingleOracle.nearCopies(7, 120);
        Map<String, String> arrivals = new TreeMap<>(texts);
        arrivals.keySet().removeIf(id -> id.hashCode() % 2 == 0);
        texts.keySet().removeAll(arrivals.keySet());
        Path archive = Fixtures.corpus(texts);
        Path output = archive.resolveSibling("out");
        docsim(
                        "run",
                        Fixtures.write(
                                archive.resolveSibling("job.conf"),
                                "command = duplicates\ninput = corpus.jsonl\noutput = out\n"
                                        + "measure = containment\npartition-bytes = 4000"))
                .succeeded();
        Path input = Fixtures.corpus(arrivals);
        Path results = Fixtures.scratch();

        docsim(
                        "duplicates",
                        input,
                        "--against",
                        output,
                        "--output",
                        results.resolve("copies"),
                        "--kept",
                        results.resolve("kept.csv"))
                .succeeded();

        List<List<String>> expected = docsim("duplicates", input, "--against", archive, "--measure", "containment")
                .rows();
        assertThat(docsim("show", results.resolve("copies")).rows())
                .isNotEmpty()
                .isEqualTo(expected);
        assertThat(Run.parse(Fixtures.read(results.resolve("kept.csv"))))
                .hasSize(1 + arrivals.size() - expected.size());
        docsim("duplicates", archive, "--against", output).refused("the input itself");
    }

    @Test
    void underANeighborsJobsMethodRelatedTextsAreNoCopies() {
        Nights nights = new Nights("report = none");
        nights.run().succeeded();
        String stored = nights.texts.get("d19");
        Path arrivals =
                Fixtures.corpus(Map.of("longer", stored + " " + FERRY, "near", stored + " hen4", "same", stored));

        Run byDefault = docsim("duplicates", arrivals, "--against", nights.output);

        assertThat(listRemovals(byDefault)).containsExactly("same>d19");
        assertThat(byDefault.err()).contains("Only identical texts", "--min-score");
        assertThat(listRemovals(docsim("duplicates", arrivals, "--against", nights.output, "--min-score", 0.9)))
                .containsExactly("near>d19", "same>d19");
    }

    @Test
    void aSingleFileOfRecordsIsRefused() {
        Path export = Fixtures.file("search.ris", "TY  - JOUR\nTI  - Foxes\nER  -\n\nTY  - JOUR\nTI  - Foxes\nER  -\n");

        docsim("duplicates", export).refused("search.ris", "single document");
        docsim("duplicates", export.getParent()).refused("search.ris", "single document");
        assertThat(docsim("duplicates", Fixtures.file("a.csv", "text\nred fox\n"))
                        .rows())
                .isEmpty();
    }
}
