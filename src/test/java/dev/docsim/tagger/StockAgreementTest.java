package dev.docsim.tagger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.docsim.text.Corpus;
import dev.docsim.text.SampleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CoreNLP's own pipeline is the oracle. */
class StockAgreementTest {
    private static final double REQUIRED = 0.999;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "He moved to the U.S. The rest stayed in Calif. and wrote.",
                "See fig. 3 and no. 7. I said no. She left.",
                "Call (555) 123 4567 about the 2 1/2 acres.",
                "Well . . . perhaps.... Then again... no.",
                "A <a href=\"x y\" id=\"z\">link</a> and 3 < 4 > 2.",
                "\"Stop!\" he said. (It was late.) 'Why?' \"Because.\"",
                "We're gonna win, cannot lose, don't worry.It ends well",
                "Shares of Blorvex Zantic Holdings Inc."
            })
    void repeatsRulesThatLookAcrossSpaces(String text) {
        assertThat(Annotated.ours(text)).isEqualTo(Annotated.stock(text));
    }

    @Test
    void agreesOnProse() {
        assertAgreement(IntStream.range(0, 20)
                .mapToObj(seed -> SampleText.prose(seed, 30))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"20news.jsonl.gz", "imdb.jsonl.gz"})
    void agreesOnRealDocuments(String name) throws IOException {
        Path corpus = Path.of("../shared/data", name);
        assumeTrue(Files.exists(corpus));
        assertAgreement(Corpus.read(corpus, 5000, 60).stream()
                .map(Annotated::comparable)
                .toList());
    }

    private static void assertAgreement(List<String> texts) {
        Agreement agreement = new Agreement();
        texts.forEach(text -> agreement.add(Annotated.ours(text), Annotated.stock(text)));
        assertThat(List.of(agreement.tokens(), agreement.tags(), agreement.lemmas()))
                .as(agreement.toString())
                .allMatch(share -> share >= REQUIRED);
    }
}
