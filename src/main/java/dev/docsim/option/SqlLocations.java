package dev.docsim.option;

/** How an option names something of Spark SQL's in place of a path. */
public final class SqlLocations {
    public static final String TABLE = "table:";
    public static final String QUERY = "sql:";

    private SqlLocations() {}

    public static boolean isSql(String location) {
        return location.startsWith(TABLE) || location.startsWith(QUERY);
    }
}
