package dev.docsim.input;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.input.document.Documents;
import dev.docsim.input.table.Tables;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FoldersTest {
    private final Path folder = Fixtures.scratch().resolve("in [1], 12:30");
    private final Path result = Fixtures.scratch().resolve("result");

    private Map<String, String> terms() {
        return docsim("vectors", folder, PLAIN).rows().stream()
                .collect(Collectors.toMap(row -> row.get(0), row -> row.get(2), (a, b) -> a + " " + b));
    }

    @Test
    void everyFormatAndEncodingGivesItsText() throws IOException {
        String text = "the café’s crème";
        Map<String, byte[]> files = Map.of(
                "a.pdf",
                Documents.pdf(text),
                "pdf-without-extension",
                Documents.pdf(text),
                "a.docx",
                Documents.word(text),
                "really-docx.doc",
                Documents.word(text),
                "a.rtf",
                "{\\rtf1\\ansi\\pard the caf\\'e9\\'92s cr\\'e8me}".getBytes(UTF_8),
                "a.html",
                "<nav>Home</nav>the<p>ca<b>f</b>&eacute;’s<br>crème<script>x</script><style>p{}".getBytes(UTF_8),
                "1252.md",
                text.getBytes("windows-1252"),
                "wide",
                text.getBytes("UTF-16"),
                "a.txt.gz",
                Tables.gzip(text.getBytes(UTF_8), 1));
        files.forEach((name, content) -> Fixtures.write(folder.resolve(name), content));
        String expected = docsim("vectors", Fixtures.corpus(Map.of("a", text)), PLAIN).column("term").stream()
                .collect(Collectors.joining(" "));
        assertThat(terms())
                .containsOnlyKeys(files.keySet())
                .allSatisfy((name, terms) -> assertThat(terms).as(name).isEqualTo(expected));
    }

    @Test
    void validUtf8IsNeverTakenForAnotherEncoding() {
        Map<String, String> texts = new HashMap<>();
        for (char mark = '\u00A1'; mark <= '\u017F'; mark++) {
            texts.put("u" + (int) mark, "See " + mark + "7.");
        }
        texts.forEach((name, text) -> Fixtures.write(folder.resolve(name), text));
        assertThat(docsim("vectors", folder, PLAIN).rows())
                .isEqualTo(docsim("vectors", Fixtures.corpus(texts), PLAIN, "--encoding", "UTF-8")
                        .rows());
        assertThat(docsim("vectors", Fixtures.file("a.csv", "text\nSee §7.\n"), PLAIN)
                        .column("term"))
                .containsExactly("7", "see");
    }

    @Test
    void oddNamesAreIdsAndLookAlikesAreText() {
        Map<String, String> files = Map.of(
                "a b, c.txt",
                "mz fox",
                "log 12:30",
                "id3 fox",
                "[x] {2}/y*?.txt",
                "fox p1",
                "100% a%20b#1",
                "fox from",
                "_first.txt",
                "fox");
        Map<String, String> starts = Map.of(
                "mz fox",
                "MZ fox",
                "id3 fox",
                "ID3 fox",
                "fox p1",
                "P1 fox",
                "fox from",
                "From: fox",
                "fox",
                "~{ fox ~}");
        files.forEach((name, terms) -> Fixtures.write(folder.resolve(name), starts.get(terms)));
        assertThat(terms())
                .containsOnlyKeys(files.keySet())
                .allSatisfy((name, terms) -> assertThat(terms.split(" "))
                        .containsExactlyInAnyOrder(files.get(name).split(" ")));
    }

    @Test
    void everythingFoundHasARow() throws IOException {
        Fixtures.write(folder.resolve("a.txt"), "fox");
        Fixtures.write(folder.resolve("empty.pdf"), "");
        Fixtures.write(folder.resolve("scan.pdf"), Documents.pdf(""));
        Fixtures.write(folder.resolve("cut.docx"), Arrays.copyOf(Documents.word("fox"), 300));
        Fixtures.write(folder.resolve("~$cut.docx"), "lock");
        Fixtures.write(folder.resolve("logo.svg"), "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
        Fixtures.write(folder.resolve("photo.png"), "\u0089PNG\r\n\u001a\n\0\0\0\rIHDR".getBytes("ISO-8859-1"));
        Files.createSymbolicLink(folder.resolve("gone.txt"), folder.resolve("nowhere"));
        Files.createSymbolicLink(folder.resolve("loop"), folder);

        docsim("vectors", folder, "--follow-links").refused("gone.txt", "--skip-unreadable");
        docsim("vectors", folder, "--follow-links", "--skip-unreadable", "--output", result, "--format", "csv")
                .succeeded();
        List<List<String>> rows = Fixtures.table(result.resolve("documents"));
        assertThat(rows)
                .extracting(row -> row.get(0) + " " + row.get(1))
                .containsExactly(
                        "a.txt ok",
                        "cut.docx unreadable",
                        "empty.pdf empty",
                        "gone.txt unreadable",
                        "logo.svg ignored",
                        "photo.png ignored",
                        "scan.pdf empty",
                        "~$cut.docx ignored");
        assertThat(rows.get(6).get(3)).contains("scanned");
    }

    @Test
    void aDocumentOpensNoConnectionAndNoOtherFile() throws IOException {
        Path secret = Fixtures.file("secret.txt", "swordfish");
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String address = "http://127.0.0.1:" + server.getLocalPort() + "/x";
            String doctype = "<!DOCTYPE d SYSTEM \"" + address + "\" [<!ENTITY e SYSTEM \"" + secret.toUri() + "\">]>";
            Fixtures.write(
                    folder.resolve("a.xhtml"),
                    doctype + "<html><body>fox &e;<img src=\"" + address + "\"/></body></html>");
            Fixtures.write(
                    folder.resolve("a.docx"),
                    rewritten(
                            Documents.word("fox"),
                            xml -> xml.replaceFirst("\\?>", "?>" + doctype).replace("fox", "fox &e;")));

            assertThat(docsim("vectors", folder, "--skip-unreadable")
                            .succeeded()
                            .out())
                    .contains("fox")
                    .doesNotContain("swordfish");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void anOfficeFileThatUnpacksPastTheLimitIsRefused() throws IOException {
        Fixtures.write(
                folder.resolve("a.docx"),
                rewritten(Documents.word("fox"), xml -> xml.replace("fox", "fox ".repeat(65_000_000))));
        docsim("vectors", folder).refused("a.docx", "100 MB");
    }

    private static byte[] rewritten(byte[] word, UnaryOperator<String> change) throws IOException {
        return Documents.rewritten(word, "word/document.xml", change);
    }
}
