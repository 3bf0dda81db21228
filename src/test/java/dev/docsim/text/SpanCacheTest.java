package dev.docsim.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class SpanCacheTest {
    @Property(seed = "1", tries = 300)
    void aCrowdedCacheNeverConfusesKeys(
            @ForAll List<@Chars({'\0', 'a', 'b', 'ä'}) @StringLength(max = 11) String> keys) {
        SpanCache<String> cache = new CacheBudget().newCache(2, 0);
        keys.forEach(key -> assertThat(cache.get(key, same -> same)).isEqualTo(key));
    }

    @Example
    void keysWithOneHashStayApart() {
        SpanCache<String> cache = new CacheBudget().newCache(16, 0);
        for (String key : List.of("ba", "aä", "ba", "aä")) {
            assertThat(cache.get(key, same -> same)).isEqualTo(key);
        }
    }

    @Example
    void spendingTheBudgetEmptiesEveryCacheOfTheGroup() {
        CacheBudget budget = new CacheBudget(1000);
        SpanCache<Integer> small = budget.newCache(16, 0);
        SpanCache<Integer> large = budget.newCache(16, 1000);
        small.get("key", key -> 1);
        assertThat(small.get("key", key -> 2)).isEqualTo(1);
        large.get("other", key -> 0);
        assertThat(small.get("key", key -> 3)).isEqualTo(3);
    }
}
