package dev.docsim.text;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;

/** The languages that Lucene has an analyzer for, by ISO 639 code. */
public enum Language {
    ARABIC("ar", "ar.ArabicAnalyzer"),
    BULGARIAN("bg", "bg.BulgarianAnalyzer"),
    BENGALI("bn", "bn.BengaliAnalyzer"),
    CATALAN("ca", "ca.CatalanAnalyzer"),
    SORANI("ckb", "ckb.SoraniAnalyzer"),
    CZECH("cs", "cz.CzechAnalyzer"),
    DANISH("da", "da.DanishAnalyzer"),
    GERMAN("de", "de.GermanAnalyzer"),
    GREEK("el", "el.GreekAnalyzer"),
    ENGLISH("en", "en.EnglishAnalyzer"),
    SPANISH("es", "es.SpanishAnalyzer"),
    ESTONIAN("et", "et.EstonianAnalyzer"),
    BASQUE("eu", "eu.BasqueAnalyzer"),
    PERSIAN("fa", "fa.PersianAnalyzer"),
    FINNISH("fi", "fi.FinnishAnalyzer"),
    FRENCH("fr", "fr.FrenchAnalyzer"),
    IRISH("ga", "ga.IrishAnalyzer"),
    GALICIAN("gl", "gl.GalicianAnalyzer"),
    HINDI("hi", "hi.HindiAnalyzer"),
    HUNGARIAN("hu", "hu.HungarianAnalyzer"),
    ARMENIAN("hy", "hy.ArmenianAnalyzer"),
    INDONESIAN("id", "id.IndonesianAnalyzer"),
    ITALIAN("it", "it.ItalianAnalyzer"),
    JAPANESE("ja", "cjk.CJKAnalyzer"),
    KOREAN("ko", "cjk.CJKAnalyzer"),
    LITHUANIAN("lt", "lt.LithuanianAnalyzer"),
    LATVIAN("lv", "lv.LatvianAnalyzer"),
    NEPALI("ne", "ne.NepaliAnalyzer"),
    DUTCH("nl", "nl.DutchAnalyzer"),
    NORWEGIAN("no", "no.NorwegianAnalyzer"),
    PORTUGUESE("pt", "pt.PortugueseAnalyzer"),
    BRAZILIAN("pt-br", "br.BrazilianAnalyzer"),
    ROMANIAN("ro", "ro.RomanianAnalyzer"),
    RUSSIAN("ru", "ru.RussianAnalyzer"),
    SERBIAN("sr", "sr.SerbianAnalyzer"),
    SWEDISH("sv", "sv.SwedishAnalyzer"),
    TAMIL("ta", "ta.TamilAnalyzer"),
    TELUGU("te", "te.TeluguAnalyzer"),
    THAI("th", "th.ThaiAnalyzer"),
    TURKISH("tr", "tr.TurkishAnalyzer"),
    CHINESE("zh", "cjk.CJKAnalyzer");

    private final String code;

    /** The class's name below Lucene's package. Naming the classes themselves would load them all in every run. */
    private final String analyzer;

    Language(String code, String analyzer) {
        this.code = code;
        this.analyzer = analyzer;
    }

    /** Lucene's analyzer, which drops these words after the language's own spelling rules, and stems the others. */
    public Analyzer analyzer(CharArraySet stopWords) {
        try {
            return (Analyzer) analyzerClass().getConstructor(CharArraySet.class).newInstance(stopWords);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make " + analyzer, e);
        }
    }

    public CharArraySet stopSet() {
        try {
            return (CharArraySet) analyzerClass().getMethod("getDefaultStopSet").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("No stop list in " + analyzer, e);
        }
    }

    private Class<?> analyzerClass() throws ClassNotFoundException {
        return Class.forName(Analyzer.class.getPackageName() + "." + analyzer);
    }

    /** Its name in English. */
    public String title() {
        return StringUtils.capitalize(name().toLowerCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return code;
    }
}
