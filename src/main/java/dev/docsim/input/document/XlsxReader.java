package dev.docsim.input.document;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/**
 * Streams the cells of an {@code .xlsx} workbook. POI's own streaming handler gives cells as they are displayed, and
 * knows neither hidden sheets, nor the 1904 date system, nor cells without a reference.
 */
final class XlsxReader {
    private final ReadOnlySharedStringsTable strings;
    private final @Nullable StylesTable styles;
    private final Set<String> hiddenSheets = new HashSet<>();
    private boolean from1904;

    private XlsxReader(ReadOnlySharedStringsTable strings, @Nullable StylesTable styles) {
        this.strings = strings;
        this.styles = styles;
    }

    static void read(InputStream in, SheetHandler.Factory handlers) throws IOException {
        try (OPCPackage workbook = OPCPackage.open(in)) {
            XSSFReader parts = new XSSFReader(workbook);
            XlsxReader reader = new XlsxReader(new ReadOnlySharedStringsTable(workbook, false), parts.getStylesTable());
            try (InputStream settings = parts.getWorkbookData()) {
                reader.readSettings(parse(settings));
            }
            XSSFReader.SheetIterator sheets = parts.getSheetIterator();
            while (sheets.hasNext()) {
                try (InputStream sheet = sheets.next()) {
                    String name = sheets.getSheetName();
                    reader.readSheet(parse(sheet), handlers.forSheet(name, reader.hiddenSheets.contains(name)));
                }
            }
        } catch (OpenXML4JException | SAXException | XMLStreamException e) {
            throw new IOException("it is not a sound Excel file; save it again", e);
        }
    }

    private static XMLStreamReader parse(InputStream part) throws XMLStreamException {
        return XMLHelper.newXMLInputFactory().createXMLStreamReader(part);
    }

    private void readSettings(XMLStreamReader xml) throws XMLStreamException {
        while (nextElementIn("workbook", xml)) {
            if (xml.getLocalName().equals("workbookPr")) {
                from1904 |= Set.of("1", "true").contains(attribute(xml, "date1904"));
            } else if (xml.getLocalName().equals("sheet")
                    && Set.of("hidden", "veryHidden").contains(attribute(xml, "state"))) {
                hiddenSheets.add(attribute(xml, "name"));
            }
        }
    }

    private void readSheet(XMLStreamReader xml, SheetHandler handler) throws XMLStreamException {
        long number = 0;
        while (nextElementIn("sheetData", xml)) {
            if (xml.getLocalName().equals("row")) {
                number = NumberUtils.toLong(attribute(xml, "r"), number + 1);
                handler.row(number, readRow(xml));
            }
        }
    }

    private List<ExcelCell> readRow(XMLStreamReader xml) throws XMLStreamException {
        List<ExcelCell> cells = new ArrayList<>();
        while (nextElementIn("row", xml)) {
            if (xml.getLocalName().equals("c")) {
                String reference = attribute(xml, "r");
                int column = reference.isEmpty() ? cells.size() : new CellReference(reference).getCol();
                while (cells.size() <= column) {
                    cells.add(ExcelCell.EMPTY);
                }
                cells.set(column, readCell(xml));
            }
        }
        return cells;
    }

    private ExcelCell readCell(XMLStreamReader xml) throws XMLStreamException {
        String type = attribute(xml, "t");
        int style = NumberUtils.toInt(attribute(xml, "s"), 0);
        StringBuilder content = new StringBuilder();
        boolean formula = false;
        boolean phonetic = false;
        while (nextElementIn("c", xml)) {
            String element = xml.getLocalName();
            formula |= element.equals("f");
            // Japanese phonetic guides come after the cell's text, and are no part of it.
            phonetic |= element.equals("rPh");
            if (!phonetic && (element.equals("v") || element.equals("t"))) {
                content.append(xml.getElementText());
            }
        }
        String value = content.toString();
        if (value.isEmpty()) {
            return formula && !type.equals("str") ? ExcelCell.UNCALCULATED : ExcelCell.EMPTY;
        }
        return switch (type) {
            case "s" ->
                ExcelCell.ofText(
                        strings.getItemAt(Integer.parseInt(value.strip())).getString());
            case "str", "inlineStr" ->
                ExcelCell.ofText(value.contains("_x") ? new XSSFRichTextString(value).getString() : value);
            case "b" -> ExcelCell.ofBoolean(value.equals("1") || value.equals("true"));
            case "d" -> ExcelCell.ofTime(value);
            case "e" -> ExcelCell.EMPTY;
            default ->
                ExcelCell.ofNumber(
                        Double.parseDouble(value), styles == null ? null : styles.getStyleAt(style), from1904);
        };
    }

    /** Moves to the start of the next element, unless the enclosing one ends first. */
    private static boolean nextElementIn(String enclosing, XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(enclosing)) {
                return false;
            }
        }
        return false;
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
}
