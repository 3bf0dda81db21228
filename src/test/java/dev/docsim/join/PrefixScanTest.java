package dev.docsim.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.PairScan;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PrefixScanTest {
    /** The oracle is the scan that scores every pair. Terms are spread out, as those of shingles are. */
    @Property(seed = "9", tries = 120)
    void theIndexLosesNoPair(@ForAll long seed) {
        Random random = new Random(seed);
        int spread = random.nextInt(4) == 0 ? 1000 : 1;
        VectorSpace space = new VectorSpace(2_000_000, List.of(Measures.ALL.get(random.nextInt(4))));
        List<WeightVector> vectors = nearCopies(random);
        IndexedBlock[] narrow = halves(vectors, 1, space, 1);
        int minScore = 700_000 + 50_000 * random.nextInt(7);
        IndexedBlock[] blocks = halves(vectors, spread, space, minScore);
        for (int other = 0; other < 2; other++) {
            ScoredPairs all = PairScan.between(
                            narrow[0].vectors(), narrow[other].vectors(), Scores.UNDEFINED, InnerLoops.fastest())
                    .next(100);
            ScoredPairs found = PrefixScan.of(blocks[0], blocks[other], other == 0, minScore)
                    .orElseThrow()
                    .next(100);
            assertThat(reaching(found, Scores.UNDEFINED, false)).isEqualTo(reaching(all, minScore, other == 0));
        }
    }

    private static List<WeightVector> nearCopies(Random random) {
        boolean signed = random.nextInt(4) == 0;
        List<Map<Integer, Float>> rows = new ArrayList<>();
        while (rows.size() < 200) {
            boolean copy = !rows.isEmpty() && random.nextInt(6) == 0;
            Map<Integer, Float> row = new TreeMap<>(copy ? rows.get(random.nextInt(rows.size())) : Map.of());
            for (int added = random.nextInt(copy ? 4 : 12); added > 0; added--) {
                row.put(random.nextInt(2000), random.nextFloat() - (signed ? 0.3f : 0));
            }
            rows.add(row);
        }
        Collections.shuffle(rows, random);
        return rows.stream()
                .map(row -> WeightVector.of(
                        row.entrySet().stream()
                                .mapToLong(entry -> WeightVector.entry(entry.getKey(), entry.getValue()))
                                .toArray(),
                        row.size()))
                .toList();
    }

    private static IndexedBlock[] halves(List<WeightVector> vectors, int spread, VectorSpace space, int minScore) {
        List<Point> points = vectors.stream()
                .map(vector -> new Point(
                        0,
                        0,
                        new WeightVector(
                                Arrays.stream(vector.terms())
                                        .map(term -> term * spread)
                                        .toArray(),
                                vector.values())))
                .toList();
        return Stream.of(points.subList(0, 100), points.subList(100, 200))
                .map(half -> IndexedBlock.of(PointBlock.of(0, half, space, PointBlock.Copies.KEEP), minScore))
                .toArray(IndexedBlock[]::new);
    }

    private static List<List<Integer>> reaching(ScoredPairs pairs, int minScore, boolean onlyLater) {
        int[] owners = pairs.owners();
        return IntStream.range(0, pairs.size())
                .filter(at -> pairs.scores()[0][at] >= minScore && (!onlyLater || pairs.others()[at] > owners[at]))
                .mapToObj(at -> List.of(owners[at], pairs.others()[at], pairs.scores()[0][at]))
                .toList();
    }
}
