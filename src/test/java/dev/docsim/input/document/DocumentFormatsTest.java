package dev.docsim.input.document;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.markup.Markup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of file gives its text, and only that. */
class DocumentFormatsTest {
    private static String text(Document.Form form, byte[] content) {
        Document.ExtractedText reading = Document.of(
                        DocumentInfo.of("a", Side.INPUT, new SourceLocation("a", 0)), form, content)
                .read(null, Markup.AUTO);
        assertThat(reading.status()).as(reading.reason()).isEqualTo(ReadStatus.OK);
        return StringUtils.normalizeSpace(reading.text());
    }

    private static byte[] zip(String... namesAndContents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < namesAndContents.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndContents[i]));
                zip.write(namesAndContents[i + 1].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<meta charset=windows-1250> | windows-1250 | Żółć",
                "<meta http-equiv=Content-Type content='text/html; charset=koi8-r'> | KOI8-R | щи",
                "<meta charset=iso-8859-1> | windows-1252 | l’œuf",
                "<meta charset=iso-8859-1> | UTF-8 | café",
                "<meta charset=utf-8> | windows-1252 | the naïve café’s crème",
                "<?xml version='1.0' encoding='ISO-8859-7'?> | ISO-8859-7 | ψάρι"
            })
    void aPagesDeclaredEncodingCountsUnlessTheBytesRefuteIt(String declaration, String encoding, String text)
            throws IOException {
        assertThat(text(Document.Form.HTML_FILE, (declaration + "<p>" + text + "</p>").getBytes(encoding)))
                .isEqualTo(text);
    }

    @Test
    void aMailIsItsSubjectAndOneVersionOfItsBody() {
        String mail = """
                From: desk@example.org
                Subject: =?ISO-8859-1?Q?Mar=E9e?=
                Content-Type: multipart/mixed; boundary=out

                --out
                Content-Type: multipart/alternative; boundary=in

                --in
                Content-Type: text/html

                <p>high water</p>
                --in
                Content-Type: text/plain; charset=koi8-r
                Content-Transfer-Encoding: quoted-printable

                high wa=
                ter =DD=C9
                --in--
                --out
                Content-Type: text/html

                <p>at <b>noon</b></p>
                --out
                Content-Type: text/plain
                Content-Disposition: attachment; filename=a.txt

                table
                --out--
                """;

        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            assertThat(text(Document.Form.MAIL_FILE, mail.replace("\n", lineEnd).getBytes(UTF_8)))
                    .isEqualTo("Marée . high water щи at noon");
        }
    }

    @Test
    void trackedDeletionsAreLeftOut() throws IOException {
        byte[] odt = zip("mimetype", "application/vnd.oasis.opendocument.text", "content.xml", """
                <o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                 xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><o:body><o:text>
                <t:tracked-changes><t:changed-region t:id="c"><t:deletion><t:p>grey</t:p></t:deletion>
                </t:changed-region></t:tracked-changes>
                <t:p>r<t:span>ed</t:span> <t:change t:change-id="c"/>fox</t:p>
                </o:text></o:body></o:document-content>""");
        byte[] docx = Documents.rewritten(
                Documents.word("red fox"),
                "word/document.xml",
                xml -> xml.replace("<w:r>", "<w:del w:id=\"1\"><w:r><w:delText>grey </w:delText></w:r></w:del><w:r>"));
        byte[] rtf = "{\\rtf1\\ansi\\pard\\plain {\\f0 red }{\\f0\\deleted\\revauthdel1 grey }{\\deleted0 fox}\\par}"
                .getBytes(UTF_8);

        assertThat(List.of(odt, docx, rtf))
                .allSatisfy(
                        file -> assertThat(text(Document.Form.RICH_FILE, file)).isEqualTo("red fox"));
    }

    @Test
    void aMailsPreferredAlternativeIsTheLastWithText() {
        String mail = """
                Content-Type: multipart/alternative; boundary=b

                --b

                Open this mail in a browser
                --b
                Content-Type: text/html

                <p>high water</p>
                --b
                Content-Type: text/calendar

                BEGIN:VCALENDAR
                --b--
                """;

        assertThat(text(Document.Form.MAIL_FILE, mail.getBytes(UTF_8))).isEqualTo("high water");
    }

    @Test
    void openDocumentAndEpubAreRead() throws IOException {
        byte[] odt = zip("mimetype", "application/vnd.oasis.opendocument.text", "content.xml", """
                <o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                 xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
                <o:body><o:text><t:p>red</t:p><t:p>fox</t:p></o:text></o:body></o:document-content>""");
        byte[] epub = zip(
                "mimetype",
                "application/epub+zip",
                "META-INF/container.xml",
                "<container><rootfiles><rootfile full-path='a.opf'/></rootfiles></container>",
                "a.opf",
                "<package><manifest><item id='c' href='c.xhtml' media-type='application/xhtml+xml'/></manifest>"
                        + "<spine><itemref idref='c'/></spine></package>",
                "c.xhtml",
                "<html xmlns='http://www.w3.org/1999/xhtml'><head><style>p{}</style></head>"
                        + "<body><p>red</p><p>fox</p></body></html>");

        assertThat(List.of(odt, epub))
                .allSatisfy(
                        file -> assertThat(text(Document.Form.RICH_FILE, file)).isEqualTo("red fox"));
    }

    @Test
    void aWorkbookAsADocumentIsItsVisibleSheets() throws IOException {
        byte[] book = TestWorkbooks.of(sheets -> {
            List.of("fox", "hen")
                    .forEach(word ->
                            sheets.createSheet().createRow(0).createCell(0).setCellValue(word));
            sheets.setSheetHidden(1, true);
        });

        assertThat(text(Document.Form.WORKBOOK_FILE, book)).isEqualTo("fox");
    }

    @ParameterizedTest
    @CsvSource({
        "'navi-\ngation', navigation",
        "'NAVI- \r\n\nGA-\nTION', NAVIGATION",
        "'non-\nEuropean', non-European",
        "'well-\nknown, well-known', 'well-known, well-known'",
        "'1990-\n1995', '1990-\n1995'"
    })
    void aWordThatALineEndBrokeIsOneWord(String printed, String text) {
        assertThat(Hyphenation.undo(printed)).isEqualTo(text);
    }

    @Test
    void aStrayByteCostsOnlyItselfAndGuessesAreCounted() throws IOException {
        Path folder = Fixtures.scratch();
        Path result = Fixtures.scratch();
        Fixtures.write(
                folder.resolve("log.txt"),
                ArrayUtils.addAll("façade café ".getBytes(UTF_8), "ren\u00E9 x".getBytes("ISO-8859-1")));
        Fixtures.write(folder.resolve("old.txt"), "the naïve café’s crème".getBytes("windows-1252"));
        Path table = Fixtures.write(
                Fixtures.scratch().resolve("a.csv"),
                "id,text\nq,the naïve café\nr,red\u008Ffox\n".getBytes("ISO-8859-1"));

        Run run = docsim("neighbors", table, "--against", folder, PLAIN, "--output", result, "--format", "csv");

        assertThat(run.succeeded().err()).contains("windows-1252 for 2 files", "2 undecodable bytes");
        assertThat(Fixtures.table(result.resolve("vocabulary")))
                .extracting(row -> row.get(1))
                .contains("façade", "fox");
        assertThat(Fixtures.table(result.resolve("documents")))
                .filteredOn(row -> row.get(3).contains("1 undecodable byte"))
                .extracting(row -> row.get(0) + " " + row.get(1))
                .containsExactly("log.txt ok", "r ok");
        docsim("vectors", folder.resolve("log.txt"), "--encoding", "UTF-8").refused("log.txt", "--encoding");
    }
}
