package dev.docsim.input.document;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.Limits;
import dev.docsim.input.file.ReadStatus;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;

/** Small text files that the driver reads: stop lists and job files. */
public final class SmallFiles {
    private SmallFiles() {}

    public static String text(Storage storage, String location) {
        return text(() -> storage.open(storage.locate(location)), location);
    }

    private static String text(Decoding.Bytes file, String location) {
        Document.ExtractedText reading;
        try (InputStream in = file.open()) {
            reading = Decoding.read(in.readNBytes(Limits.MAX_DOCUMENT_SIZE), null, null);
        } catch (FileNotFoundException e) {
            throw new UserError(location + ": there is no such file, or it cannot be opened. Check the path.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (reading.status() != ReadStatus.OK) {
            throw new UserError(location + " is not readable text. Save it as UTF-8.");
        }
        return reading.text();
    }

    /** The words of a stop list. */
    public static List<String> stopWords(Storage storage, String location) {
        return stopWords(() -> storage.open(storage.locate(location)), location);
    }

    /** The words of a local stop list, read without Hadoop. */
    public static List<String> localStopWords(String path) {
        return stopWords(() -> new FileInputStream(path), path);
    }

    private static List<String> stopWords(Decoding.Bytes file, String location) {
        try {
            return Pattern.compile("[\\s,;]+")
                    .splitAsStream(text(file, location))
                    .filter(word -> !word.isEmpty())
                    .toList();
        } catch (UserError e) {
            throw new UserError("--stop-words takes a file, 'default' or 'none'. " + e.getMessage());
        }
    }
}
