package dev.docsim.input;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.ColumnNames;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputFormat;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.TextColumns;
import dev.docsim.input.table.ColumnSelection;
import dev.docsim.input.table.TableFileReader;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds a wrong column name in a local file's header, so that the user need not wait for Spark to start. */
public final class HeaderCheck {
    private static final Set<InputFormat> WITH_HEADER = Set.of(InputFormat.CSV, InputFormat.TSV, InputFormat.PARQUET);

    private HeaderCheck() {}

    /** A file of {@code documents} must have a text column even if the user has named none. */
    public static void run(
            Map<String, String> sparkSettings, String location, InputSettings settings, boolean documents) {
        ColumnNames columns = settings.columns();
        List<String> texts =
                requireNonNullElse(columns.texts(), TextColumns.DEFAULT).names();
        // The file's start may not show its encoding, on which only a name outside ASCII depends.
        boolean ascii = StringUtils.isAsciiPrintable(texts + columns.id() + columns.label());
        if (!ascii
                || !new File(location).isFile()
                || (columns.texts() == null && !(documents && columns.needsText()))) {
            return;
        }
        try {
            Storage storage = Storage.withoutSpark(sparkSettings);
            InputFiles source =
                    InputFiles.localFile(storage, location, settings).orElse(null);
            if (source != null && WITH_HEADER.contains(source.format())) {
                List<String> header = new TableFileReader.Opener(
                                storage, source.format(), settings, new ColumnSelection(texts, List.of()))
                        .header(source.files().get(0));
                // Whether a path into a nested field leads anywhere shows only in the rows.
                if (!header.isEmpty() && !(columns.id() + columns.label()).contains(".")) {
                    InputReader.requireIdAndLabel(location, header, columns);
                }
            }
        } catch (IOException | RuntimeException e) {
            // Damage is for the run to report, which knows what to skip.
            UserError mistake = ExceptionUtils.throwableOfType(e, UserError.class);
            if (mistake != null) {
                throw mistake;
            }
        }
    }
}
