package dev.docsim.engine;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.fs.Path;

/**
 * Moves of files that replace an output together. A failure undoes the completed moves, and a signal waits for the
 * last one. A killed process can do neither, so the previous files must move to a backup path that no cleanup deletes.
 */
public final class MoveSequence {
    private record Move(Path source, Path target) {}

    private final Storage storage;
    private final Deque<Move> completedMoves = new ArrayDeque<>();

    private MoveSequence(Storage storage) {
        this.storage = storage;
    }

    /** Makes the moves. */
    public interface Body {
        void run(MoveSequence moves) throws IOException;
    }

    /** Runs {@code body}, which moves the previous output to {@code backup} and the new one to its path. */
    public static void run(Storage storage, Path backup, Body body) throws IOException {
        MoveSequence moves = new MoveSequence(storage);
        Shutdown.deferDuring(() -> {
            try {
                body.run(moves);
            } catch (IOException | RuntimeException failure) {
                moves.rollBack(backup, failure);
                throw failure;
            }
            storage.fileSystem(backup).delete(backup, true);
        });
    }

    /** Moves {@code source} to {@code target}, which must not exist. */
    public void move(Path source, Path target) throws IOException {
        storage.fileSystem(target).mkdirs(target.getParent());
        storage.move(source, target);
        completedMoves.push(new Move(source, target));
    }

    private void rollBack(Path backup, Exception failure) {
        try {
            for (Move move : completedMoves) {
                storage.move(move.target(), move.source());
            }
        } catch (IOException | RuntimeException rollbackFailure) {
            failure.addSuppressed(rollbackFailure);
            throw new OutputException(
                    "Could not replace the output: " + SystemErrors.describeRootCause(failure)
                            + ". What is missing of the previous output is in " + Storage.display(backup)
                            + ". Move it back, or run again with --overwrite.",
                    failure);
        }
    }
}
