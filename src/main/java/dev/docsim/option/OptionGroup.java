package dev.docsim.option;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** The sections of a command's help, in their order. */
public enum OptionGroup {
    COMMAND,
    OUTPUT,
    METHOD,
    TERMS,
    WEIGHTS,
    EMBEDDING,
    INPUT,
    SPARK;

    public String heading() {
        return this == COMMAND ? "Options" : StringUtils.capitalize(name().toLowerCase(Locale.ROOT));
    }
}
