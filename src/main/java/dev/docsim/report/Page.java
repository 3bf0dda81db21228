package dev.docsim.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Fills the page's template. Users' text reaches it only as JSON data, which the scripts show as text. */
final class Page {
    private static final String CHARTS = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final List<String> SCRIPTS =
            List.of("dom", "data", "address", "reasons", "charts", "documents", "browser", "run");

    private Page() {}

    /** The pieces that still have their scripts become part of the page. */
    static byte[] render(String view, Map<String, Object> data, List<Piece> pieces) throws IOException {
        StringBuilder code = new StringBuilder("'use strict';\n");
        for (String script : SCRIPTS) {
            code.append(resource(script + ".js"));
        }
        code.append(resource("views/" + view + ".js"));
        StringBuilder ofUser = new StringBuilder("const page = " + new ObjectMapper().writeValueAsString(data) + ";\n");
        pieces.forEach(piece -> ofUser.append(new String(piece.script(), UTF_8)));
        return resource("page.html")
                .replace("/*STYLE*/", resource(CHARTS + "uPlot.min.css") + resource("page.css"))
                .replace("/*CHARTS*/", resource(CHARTS + "uPlot.iife.min.js"))
                .replace("/*SCRIPT*/", code)
                // Last, and with no "<" left, so that no text can fill a gap or close the script element.
                .replace("/*DATA*/", ofUser.toString().replace("<", "\\u003c"))
                .getBytes(UTF_8);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Page.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
