package dev.docsim.engine;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** A stream whose every failure is a {@link WriteException}, which is unchecked so that no PrintWriter hides it. */
public final class NamedOutputStream extends ProxyOutputStream {
    private final String target;

    public NamedOutputStream(OutputStream out, String target) {
        super(out);
        this.target = target;
    }

    @Override
    protected void handleIOException(IOException cause) {
        throw new WriteException(target, cause);
    }
}
