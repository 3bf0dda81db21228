package dev.docsim.output.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Date;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Writes and reads tables without docsim's code: with Commons CSV, Jackson, POI's object model and Spark SQL. */
final class ReferenceTables {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);

    private ReferenceTables() {}

    static SparkSession getSession() {
        return SparkSession.builder().sparkContext(Run.engine().spark().sc()).getOrCreate();
    }

    /** Returns {@code value} in the nearest type that {@code format} has. */
    static @Nullable Object convert(@Nullable Object value, Format format) {
        Object flat = value instanceof List ? JSON.valueToTree(value).toString() : value;
        return switch (format) {
            case CSV, TSV -> flat == null ? "" : flat.toString();
            case JSON, JSONL -> value instanceof LocalDate ? value.toString() : value;
            case XLSX -> "".equals(flat) ? null : flat;
            case PARQUET -> value;
        };
    }

    private static CSVFormat getCsvFormat(Format format) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(format == Format.TSV ? '\t' : ',')
                .setQuoteMode(QuoteMode.MINIMAL)
                .get();
    }

    /** Writes one part of a table into {@code directory}. The {@code schema} is Parquet's, in Spark's DDL. */
    static void writePart(
            Path directory, int index, Format format, String schema, List<Map<String, @Nullable Object>> rows)
            throws IOException {
        Path file = directory.resolve("part-" + index + "." + format);
        List<Map<String, @Nullable Object>> converted = new ArrayList<>();
        for (Map<String, @Nullable Object> row : rows) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>(row);
            copy.replaceAll((name, value) -> convert(value, format == Format.PARQUET ? Format.JSON : format));
            converted.add(copy);
        }
        if (format == Format.XLSX) {
            writeExcel(file, converted);
            return;
        }
        List<String> lines =
                converted.stream().map(row -> JSON.valueToTree(row).toString()).toList();
        switch (format) {
            case JSON -> JSON.writeValue(file.toFile(), converted);
            case JSONL -> Files.write(file, lines);
            case PARQUET ->
                getSession()
                        .read()
                        .schema(schema)
                        .json(getSession().createDataset(lines, Encoders.STRING()))
                        .coalesce(1)
                        .write()
                        .mode("append")
                        .parquet(directory.toString());
            default -> {
                try (CSVPrinter printer = getCsvFormat(format).print(file, UTF_8)) {
                    printer.printRecord(converted.get(0).keySet());
                    printer.printRecords(converted.stream().map(Map::values).toList());
                }
            }
        }
    }

    private static void writeExcel(Path file, List<Map<String, @Nullable Object>> rows) throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook();
                OutputStream out = Files.newOutputStream(file)) {
            Sheet sheet = book.createSheet();
            CellStyle dateStyle = book.createCellStyle();
            dateStyle.setDataFormat((short) 14);
            Stream.concat(Stream.of(rows.get(0).keySet()), rows.stream().map(Map::values))
                    .forEach(values -> {
                        Row row = sheet.createRow(sheet.getLastRowNum() + 1);
                        for (Object value : values) {
                            Cell cell = row.createCell(row.getPhysicalNumberOfCells());
                            if (value instanceof Number number) {
                                cell.setCellValue(number.doubleValue());
                            } else if (value instanceof Boolean flag) {
                                cell.setCellValue(flag);
                            } else if (value instanceof LocalDate date) {
                                cell.setCellValue(date);
                                cell.setCellStyle(dateStyle);
                            } else if (value != null) {
                                cell.setCellValue((String) value);
                            }
                        }
                    });
            book.write(out);
        }
    }

    static List<Map<String, @Nullable Object>> read(Path file, Format format) throws IOException {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        switch (format) {
            case JSON, JSONL ->
                rows.addAll(JSON.readerFor(new TypeReference<Map<String, @Nullable Object>>() {})
                        .<Map<String, @Nullable Object>>readValues(file.toFile())
                        .readAll());
            case XLSX -> readExcel(file, rows);
            case PARQUET ->
                getSession().read().parquet(file.toString()).collectAsList().forEach(record -> {
                    Map<String, @Nullable Object> row = new LinkedHashMap<>();
                    Stream.of(record.schema().fieldNames())
                            .forEach(name -> row.put(name, fromSpark(record.getAs(name))));
                    rows.add(row);
                });
            case CSV, TSV -> {
                try (CSVParser records = CSVParser.parse(
                        file, UTF_8, getCsvFormat(format).builder().setHeader().get())) {
                    records.forEach(record -> rows.add(new LinkedHashMap<>(record.toMap())));
                }
            }
        }
        return rows;
    }

    private static @Nullable Object fromSpark(@Nullable Object value) {
        if (value instanceof Seq<?> list) {
            return CollectionConverters.asJava(list).stream()
                    .map(ReferenceTables::fromSpark)
                    .toList();
        }
        return value instanceof Date date ? date.toLocalDate() : value;
    }

    private static void readExcel(Path file, List<Map<String, @Nullable Object>> rows) throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(file))) {
            Sheet sheet = book.getSheetAt(0);
            for (int i = 1; i <= sheet.getLastRowNum(); i++) {
                Map<String, @Nullable Object> row = new LinkedHashMap<>();
                for (Cell header : sheet.getRow(0)) {
                    Cell cell = sheet.getRow(i).getCell(header.getColumnIndex());
                    row.put(header.getStringCellValue(), cell == null ? null : fromExcel(cell));
                }
                rows.add(row);
            }
        }
    }

    private static Object fromExcel(Cell cell) {
        return switch (cell.getCellType()) {
            case BOOLEAN -> cell.getBooleanCellValue();
            case NUMERIC -> {
                double number = cell.getNumericCellValue();
                if (DateUtil.isCellDateFormatted(cell)) {
                    yield cell.getLocalDateTimeCellValue().toLocalDate();
                }
                yield number == Math.rint(number) ? (Object) (long) number : (Object) number;
            }
            default -> cell.getStringCellValue();
        };
    }
}
