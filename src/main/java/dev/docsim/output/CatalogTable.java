package dev.docsim.output;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.SqlPlans;
import dev.docsim.engine.SqlTables;
import dev.docsim.input.file.InputPaths;
import dev.docsim.option.Options;
import dev.docsim.option.SqlLocations;
import dev.docsim.result.Result;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** A table in one of Spark SQL's catalogs. An earlier one stays until the new one is complete. */
final class CatalogTable implements Destination {
    private final Engine engine;
    private final SparkSession session;
    private final String location;
    private final List<String> nameParts;
    private final boolean overwrite;

    CatalogTable(Engine engine, String location, Options options) throws IOException {
        if (!location.startsWith(SqlLocations.TABLE) || options.isGiven(OutputOptions.FORMAT)) {
            throw new UserError(
                    "To write a table, give --output table:NAME and no --format. Its catalog chooses the format.");
        }
        this.engine = engine;
        this.location = location;
        session = engine.tables().session();
        overwrite = options.get(OutputOptions.OVERWRITE);
        nameParts = SqlTables.checked(
                location,
                () -> CollectionConverters.asJava(session.sessionState()
                        .sqlParser()
                        .parseMultipartIdentifier(location.substring(SqlLocations.TABLE.length()))));
        checkCatalog();
        if (exists()) {
            ExistingTable table = new ExistingTable(session, location, nameParts);
            checkUnread(SqlTables.checked(location, table::read), options);
            // Called for its checks.
            SqlTables.checked(location, () -> TableOverwrite.select(table));
        }
    }

    private void checkCatalog() {
        boolean ownCatalog = session.conf().contains("spark.sql.catalog." + nameParts.get(0))
                && !nameParts.get(0).equals("spark_catalog");
        if (engine.ownsContext()
                && !ownCatalog
                && session.catalog().currentCatalog().equals("spark_catalog")
                && session.conf().get(SqlTables.CATALOG_KIND).equals("in-memory")) {
            throw new UserError("--output " + location
                    + ": this Spark has no lasting catalog, so the table would be gone after the run. "
                    + "Run docsim.jar with your cluster's spark-submit, or name a file.");
        }
        String database = ExistingTable.quote(nameParts.subList(0, nameParts.size() - 1));
        if (!ownCatalog
                && !database.isEmpty()
                && !SqlTables.checked(location, () -> session.catalog().databaseExists(database))) {
            throw new UserError("--output " + location + ": there is no database " + database + ". Create it first.");
        }
    }

    /** Refuses a table that may not be replaced. */
    private boolean exists() {
        boolean exists = SqlTables.checked(location, () -> session.catalog().tableExists(name()));
        if (exists
                && Set.of("VIEW", "TEMPORARY")
                        .contains(SqlTables.checked(
                                location,
                                () -> String.valueOf(
                                        session.catalog().getTable(name()).tableType())))) {
            throw new UserError(location + " is a view. Choose another --output.");
        }
        if (exists && !overwrite) {
            throw new UserError(location + " exists. Add --overwrite to replace it, or choose another --output.");
        }
        return exists;
    }

    /** Refuses an input that reads {@code table} by its name, or any of its files. */
    private void checkUnread(Dataset<Row> table, Options options) throws IOException {
        List<String> tableNames = SqlPlans.listTableNames(table);
        List<String> tablePaths = SqlPlans.listPaths(table);
        for (String input : InputPaths.listLocations(options)) {
            Optional<Dataset<Row>> dataset = engine.tables().find(input);
            boolean readsByName = dataset.stream()
                    .flatMap(rows -> SqlPlans.listTableNames(rows).stream())
                    .anyMatch(tableNames::contains);
            List<String> inputPaths = dataset.isPresent()
                    ? SqlPlans.listPaths(dataset.get())
                    : InputPaths.listFiles(engine.storage(), input, options).stream()
                            .map(file -> file.path().toString())
                            .toList();
            if (readsByName || hasOverlap(inputPaths, tablePaths)) {
                throw new UserError("--output " + location + " would replace a table that " + input
                        + " reads. Choose another output.");
            }
        }
    }

    private boolean hasOverlap(List<String> inputPaths, List<String> tablePaths) throws IOException {
        for (String inputPath : inputPaths) {
            for (String tablePath : tablePaths) {
                if (InputPaths.overlaps(engine.storage(), inputPath, tablePath)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public Published publish(Result result) {
        return engine.stages()
                .time(
                        "publish",
                        () -> SqlTables.checked(location, () -> {
                            Dataset<Row> rows = ResultDataset.of(result.table(), engine.tables());
                            if (exists()) {
                                TableOverwrite.select(new ExistingTable(session, location, nameParts))
                                        .write(rows);
                            } else {
                                rows.write().saveAsTable(name());
                            }
                            return new Published(location, 0);
                        }));
    }

    private String name() {
        return ExistingTable.quote(nameParts);
    }
}
