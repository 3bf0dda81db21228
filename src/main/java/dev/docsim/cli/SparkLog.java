package dev.docsim.cli;

import java.net.URI;
import java.util.logging.Logger;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.util.Utils$;

/** Keeps the libraries' log off standard error unless it is asked for. */
final class SparkLog {
    private static final String CONFIG = "/dev/docsim/conf/log4j2-laptop.properties";

    private SparkLog() {}

    /** A configuration that the operator has named is left as it is. */
    static void configure(boolean verbose) {
        if (System.getProperty("log4j2.configurationFile") == null) {
            // Under spark-submit, Spark would otherwise put its own defaults back when it first logs.
            Utils$.MODULE$.initializeLogIfNecessary(/* isInterpreter= */ false, /* silent= */ true);
            URI config = URI.create(SparkLog.class.getResource(CONFIG).toExternalForm());
            LoggerContext.getContext(false).setConfigLocation(config);
            Logger.getLogger("").setLevel(verbose ? java.util.logging.Level.INFO : java.util.logging.Level.OFF);
            Configurator.setRootLevel(verbose ? Level.INFO : Level.OFF);
        }
    }
}
