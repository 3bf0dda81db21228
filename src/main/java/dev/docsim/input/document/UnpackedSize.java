package dev.docsim.input.document;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSDocument;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDStream;

/**
 * Refuses a document that unpacks past the limit. A few kilobytes can unpack to gigabytes, which the parsers would hold
 * in memory before their own limit on text applies.
 */
final class UnpackedSize {
    private static final int MAX_BYTES = 256_000_000;

    static final class TooLargeException extends IOException {}

    private UnpackedSize() {}

    static void checkZip(byte[] file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(file).get();
                OutputStream all = withSizeLimit(OutputStream.nullOutputStream())) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (InputStream part = zip.getInputStream(entry)) {
                    part.transferTo(all);
                }
            }
        }
    }

    /** Checks each stream but the pictures and attachments, which the parser leaves packed. */
    static void checkPdf(byte[] file) throws TooLargeException {
        ignoringDamage(() -> {
            try (PDDocument pdf = Loader.loadPDF(file)) {
                COSDocument objects = pdf.getDocument();
                for (COSObjectKey key : List.copyOf(objects.getXrefTable().keySet())) {
                    if (objects.getObjectFromPool(key).getObject() instanceof COSStream stream
                            && !COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE))
                            && !COSName.EMBEDDED_FILE.equals(stream.getCOSName(COSName.TYPE))) {
                        ignoringDamage(() -> unpack(stream));
                    }
                }
            }
        });
    }

    /** Each filter's output is the next one's input. The last one's is only counted. */
    private static void unpack(COSStream stream) throws IOException {
        List<COSName> filters = new PDStream(stream).getFilters();
        try (InputStream packed = stream.createRawInputStream()) {
            InputStream in = packed;
            for (int i = 0; i < filters.size(); i++) {
                ByteArrayOutputStream unpacked = new ByteArrayOutputStream();
                OutputStream sink = i + 1 < filters.size() ? unpacked : OutputStream.nullOutputStream();
                FilterFactory.INSTANCE.getFilter(filters.get(i)).decode(in, withSizeLimit(sink), stream, i);
                in = new ByteArrayInputStream(unpacked.toByteArray());
            }
        }
    }

    /** Damage is left to the parser, which may still recover the text. */
    private static void ignoringDamage(IORunnable check) throws TooLargeException {
        try {
            check.run();
        } catch (IOException e) {
            if (e instanceof TooLargeException tooLarge) {
                throw tooLarge;
            }
        }
    }

    private static OutputStream withSizeLimit(OutputStream sink) {
        return new ThresholdingOutputStream(
                MAX_BYTES,
                full -> {
                    throw new TooLargeException();
                },
                any -> sink);
    }
}
