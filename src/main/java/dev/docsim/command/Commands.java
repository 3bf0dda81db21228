package dev.docsim.command;

import dev.docsim.command.classify.Classify;
import dev.docsim.command.cluster.Cluster;
import dev.docsim.command.duplicates.Duplicates;
import dev.docsim.command.evaluate.Evaluate;
import dev.docsim.command.match.Match;
import dev.docsim.command.neighbors.Neighbors;
import dev.docsim.command.score.Score;
import dev.docsim.pipeline.Command;
import java.util.List;

/** The commands, in the order of the help. */
public final class Commands {
    public static final List<Command> ALL = List.of(
            new Neighbors(),
            new Matrix(),
            new Score(),
            new Vectors(),
            new Explain(),
            new Duplicates(),
            new Match(),
            new Cluster(),
            new Classify(),
            new Evaluate());

    private Commands() {}
}
