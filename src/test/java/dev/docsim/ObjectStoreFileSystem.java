package dev.docsim;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/** A {@link FragileDisk} under the scheme {@code objects} that, like S3A, cannot rename over a file. */
public final class ObjectStoreFileSystem extends FilterFileSystem {
    public static final String SETTING = "fs.objects.impl";

    public ObjectStoreFileSystem() {
        super(new FragileDisk(URI.create("objects:///")));
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        return !exists(target) && super.rename(source, target);
    }
}
