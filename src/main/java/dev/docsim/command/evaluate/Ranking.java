package dev.docsim.command.evaluate;

import dev.docsim.Plural;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.measure.Scores;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.ResultTable;
import dev.docsim.result.Rows;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The methods, best first, and then the baseline.
 *
 * @param metric the index of the metric that they are ranked by
 */
record Ranking(List<Evaluated> methods, int metric) {
    /** The {@code method} is its command-line arguments. */
    record Evaluated(String method, List<MetricEstimate> metrics, List<Guess.CurvePoint> curve)
            implements Serializable {
        /** With the threshold, if one was fitted. */
        String toPaste() {
            return method
                    + metrics.stream()
                            .filter(each -> each.metric().equals(MetricEstimate.THRESHOLD))
                            .map(each -> " --min-score " + Scores.append(new StringBuilder(), each.value()))
                            .collect(Collectors.joining());
        }
    }

    private boolean hasWinner() {
        return methods.get(0).metrics().get(metric).low()
                > methods.get(methods.size() - 1).metrics().get(metric).value();
    }

    private String metricName() {
        return methods.get(0).metrics().get(metric).metric();
    }

    String answer() {
        return hasWinner()
                ? "Compared " + Plural.of(methods.size() - 1L, "method") + " by " + metricName() + "."
                : "No method is clearly better than the baseline by " + metricName()
                        + ". Check the labels, or give more examples.";
    }

    /** A line of its own in the summary, so that it is easy to copy. */
    List<String> winner() {
        return hasWinner()
                ? List.of("Best by " + metricName() + ": " + methods.get(0).toPaste())
                : List.of();
    }

    ResultTable table(Engine engine) {
        List<Evaluated> all = methods;
        Rows rows = sink -> all.forEach(each -> each.metrics().forEach(estimate -> {
            // CSV output would escape a cell that starts with a dash, as a spreadsheet formula.
            sink.text(each.method().replaceFirst("^--preset ", ""));
            sink.text(estimate.metric());
            sink.score(estimate.value());
            sink.score(estimate.low());
            sink.score(estimate.high());
            sink.endRow();
        }));
        return new ResultTable(
                Column.concat(Column.texts("method", "metric"), Column.scores(List.of("value", "low", "high"))),
                Rdds.distribute(engine.spark(), List.of(rows)),
                all.stream().mapToInt(each -> each.metrics().size()).sum());
    }

    PageContent page(Evaluator evaluator) {
        return new PageContent(
                "evaluate",
                null,
                Map.of(
                        "methods",
                        methods,
                        "metric",
                        metric,
                        "best",
                        hasWinner() ? methods.get(0).toPaste() : "",
                        "judgedBy",
                        evaluator.describe(),
                        "curve",
                        evaluator.describeCurve()));
    }
}
