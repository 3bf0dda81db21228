package dev.docsim.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PassageTest {
    @Test
    void normalizingAStretchEqualsNormalizingTheWhole() {
        List<String> pieces = List.of(
                " ", " ", "\n", "a", "word", "C", "#", "++", "\u0301", "\u00A0", "\u00AD", "日本", "\033[1m", "\0", "👍",
                "ﬁ");
        Random random = new Random(1);
        Passage passage = new Passage(Language.ENGLISH);
        for (int round = 0; round < 5000; round++) {
            String text = random.ints(1 + random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            assertThat(passage.read(text, 0)).isEqualTo(text.length());
            assertThat(new String(passage.chars(), 0, passage.length()))
                    .isEqualTo(Normalization.of(text, Language.ENGLISH));
        }
    }
}
