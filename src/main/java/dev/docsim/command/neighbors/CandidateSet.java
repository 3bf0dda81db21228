package dev.docsim.command.neighbors;

import dev.docsim.command.duplicates.DuplicateGroups;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.EqualDigests;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.join.Point;
import dev.docsim.pipeline.Points;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Which documents may be neighbours, and which of them count as copies of each other. */
record CandidateSet(JavaRDD<Part> parts) {
    /**
     * The candidates of one partition.
     *
     * @param eligible the positions that may be neighbours
     * @param groups null unless copies are grouped
     */
    record Part(
            WeightedPart documents,
            BitSet eligible,
            @Nullable DuplicateGroups groups) {
        /** The key of the document's representative, or else its own. */
        long group(int position) {
            long own = Points.identity(documents, position);
            return groups == null ? own : groups.representatives().getOrDefault(Keys.position(own), own);
        }
    }

    static CandidateSet of(WeightedCorpus corpus, Side side) {
        return new CandidateSet(corpus.parts()
                .map(part -> new Part(
                        part, part.source().documents(side).collect(BitSet::new, BitSet::set, BitSet::or), null)));
    }

    CandidateSet only(JavaRDD<BitSet> eligible) {
        return new CandidateSet(Rdds.zip(parts, eligible, (part, own) -> new Part(part.documents, own, part.groups)));
    }

    /** Keeps only the first candidate of each group: its representative, unless that is no candidate. */
    CandidateSet oneOfEach(JavaRDD<DuplicateGroups> groups) {
        JavaRDD<Part> grouped = Rdds.zip(parts, groups, (part, own) -> new Part(part.documents, part.eligible, own));
        JavaRDD<EqualDigests> repeats = EqualDigests.of(
                grouped,
                part -> part.documents().source().size(),
                (part, position) -> part.eligible().get(position) ? new Digest(part.group(position), 0) : null);
        return new CandidateSet(grouped).only(Rdds.zip(parts, repeats, (part, own) -> {
            BitSet firsts = (BitSet) part.eligible.clone();
            firsts.andNot(own.later());
            return firsts;
        }));
    }

    JavaRDD<List<Point>> queries() {
        return parts.map(
                part -> Points.of(part.documents(), part.documents().source().documents(Side.INPUT), part::group));
    }

    JavaRDD<List<Point>> candidates() {
        return parts.map(part -> Points.of(part.documents(), part.eligible().stream(), part::group));
    }
}
