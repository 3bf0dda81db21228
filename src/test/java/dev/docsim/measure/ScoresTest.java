package dev.docsim.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoresTest {
    @Property(seed = "1", tries = 2000)
    void roundsTheExactValueEvenBesideATie(
            @ForAll @IntRange(min = -999_999, max = 999_999) int millionths,
            @ForAll @IntRange(min = -1, max = 1) int ulps) {
        double tie = (millionths + 0.5) / 1e6;
        double score = tie + ulps * Math.ulp(tie);
        assertThat(print(score)).isEqualTo(DenseOracle.round(score).toPlainString());
    }

    @ParameterizedTest
    @CsvSource({
        "-0.0000001, 0.000000",
        "1.0000007, 1.000000",
        "-1.5, -1.000000",
        "0.0078125, 0.007812",
        "0.05, 0.050000"
    })
    void printsSixDecimalsWithinBounds(double score, String printed) {
        assertThat(print(score)).isEqualTo(printed);
    }

    @ParameterizedTest
    @CsvSource({"0.8, 800000", "0.29, 290000", "0.0000001, 1", "-0.0000015, -1"})
    void aThresholdMeansAtLeastWhatWasTyped(double threshold, int score) {
        assertThat(Scores.atLeast(threshold)).isEqualTo(score);
    }

    private static String print(double score) {
        return Scores.append(new StringBuilder(), Scores.round(score)).toString();
    }
}
