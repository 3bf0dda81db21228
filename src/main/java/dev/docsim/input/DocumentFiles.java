package dev.docsim.input;

import dev.docsim.engine.Storage;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.document.Document;
import dev.docsim.input.document.DocumentInfo;
import dev.docsim.input.document.FileKinds;
import dev.docsim.input.file.Limits;
import dev.docsim.input.file.ReadErrors;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SourceFile;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.input.table.DocumentCells;
import dev.docsim.input.table.Row;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a list of files as one document each. The id is the file's path, and the label its first folder. */
final class DocumentFiles {
    private static final int BATCH_BYTES = 4 << 20;

    private final Storage storage;
    private final Iterator<SourceFile> files;
    private final Side side;
    private final DocumentCells cells;
    private final List<String> sameColumns;

    DocumentFiles(Storage storage, List<SourceFile> files, Side side, DocumentCells cells, List<String> sameColumns) {
        this.sameColumns = sameColumns;
        this.storage = storage;
        this.files = files.iterator();
        this.side = side;
        this.cells = cells;
    }

    /** The next batch, or null at the end. */
    @Nullable
    List<Document> nextBatch() {
        List<Document> batch = new ArrayList<>();
        for (long size = 0; files.hasNext() && size < BATCH_BYTES; ) {
            Document document = read(files.next());
            batch.add(document);
            size += document.content().length;
        }
        return batch.isEmpty() ? null : batch;
    }

    /**
     * A file's columns: its id, its partition columns, and its first folder as the label unless one of those is that.
     */
    static Row columns(SourceFile file) {
        String firstFolder = file.name().substring(0, Math.max(0, file.name().indexOf('/')));
        return Row.untyped(new SourceLocation(file.display(), 0), List.of(InputReader.ID), List.of(file.name()))
                .with(file.partitionColumns())
                .with(Map.of(InputReader.LABEL, firstFolder));
    }

    static Row path(SourceFile file) {
        return Row.untyped(
                new SourceLocation(file.display(), 0),
                List.of(InputReader.ID, "path"),
                List.of(file.name(), file.display()));
    }

    private Document read(SourceFile file) {
        Row columns = columns(file);
        String label = columns.cell(InputReader.LABEL, cells.nullValues());
        List<String> kept = cells.readCells(columns);
        DocumentInfo info = new DocumentInfo(
                file.name(),
                side,
                0,
                label,
                "",
                kept,
                columns.stratum(sameColumns, cells.nullValues()),
                columns.location(),
                DecodingReport.NONE);
        if (file.isHidden()) {
            return Document.of(info, Document.Form.IGNORED, "a hidden file");
        }
        if (file.skip() != null) {
            return Document.skipped(info, file.skip());
        }
        try (InputStream in = new BufferedInputStream(file.open(storage), FileKinds.HEAD_BYTES)) {
            in.mark(FileKinds.HEAD_BYTES);
            byte[] head = in.readNBytes(FileKinds.HEAD_BYTES);
            Document.Form form = FileKinds.of(file, head);
            if (form == Document.Form.IGNORED) {
                return Document.of(info, form, "not a document (" + FileKinds.mediaType(head) + ")");
            }
            in.reset();
            byte[] content = head.length < FileKinds.HEAD_BYTES || file.size() > Limits.MAX_DOCUMENT_SIZE
                    ? head
                    : in.readNBytes(Limits.MAX_DOCUMENT_SIZE + 1);
            return Math.max(file.size(), content.length) > Limits.MAX_DOCUMENT_SIZE
                    ? Document.of(info, Document.Form.UNREADABLE, Limits.TOO_LARGE)
                    : Document.of(info, form, content);
        } catch (IOException e) {
            return Document.of(info, Document.Form.UNREADABLE, ReadErrors.describeDamage(e));
        }
    }
}
