package dev.docsim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinksTest {
    @Test
    void aLinkBeyondTheLimitIsAddedOnceAndInTheOrderOfScores() {
        Links links = Links.to(7, 900).withLink(3, 100).withLink(5, 500).withLink(3, 100);
        assertThat(IntStream.range(0, links.size()).mapToLong(links::partner)).containsExactly(7L, 5L, 3L);
        assertThat(IntStream.range(0, links.size()).map(link -> links.score(link, 0)))
                .containsExactly(900, 500, 100);
        assertThat(links.count()).isEqualTo(3);
    }
}
