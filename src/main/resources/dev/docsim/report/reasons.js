// Why two documents score as they do, in their own words.

const MAX_REASONS = 6;

const plain = word => word.toLowerCase().normalize('NFD').replace(/[^\p{L}\p{N}]/gu, '');
const wordsOf = doc => [...new Set(`${doc.text} ${doc.title.replace(/\S*…$/, '')}`.replace(/\S*…/, '').split(/\s+/)
  .map(word => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '').toLowerCase()).filter(plain))];

/** Takes terms as [number, weight], and gives the heaviest words that they stand for in this document. */
function heaviestWords(doc, terms, limit) {
  const weights = new Map();
  const words = wordsOf(doc);
  // Of equal weights, the rarer term comes first.
  for (const [term, weight] of terms.reverse()) {
    const key = doc.termKeys.get(term);
    for (const word of wordsFor(page.kinds[key[0]], key.slice(1), words)) {
      weights.set(word, (weights.get(word) ?? 0) + weight);
    }
  }
  return [...weights].sort((a, b) => b[1] - a[1]).slice(0, limit);
}

/** A trigram counts for the words that have it, and a stem stands for a word that it starts, where the page has one. */
function wordsFor(kind, term, words) {
  if (kind === 'chars' || kind === 'codes') {
    const piece = term.replace(/[^\p{L}\p{N} ]/gu, '');
    return words.filter(word => piece.trim() && ` ${plain(word)} `.includes(piece));
  }
  const start = kind === 'stems' && term.replace(/i$/, '');
  return [(start && words.find(word => word.startsWith(start) && word.length <= term.length + 5)) || term];
}

function sharedWords(a, b) {
  if (Array.isArray(a.reasons)) return a.reasons;
  const theirs = termValues(b);
  const products = [...termValues(a)].filter(([term]) => theirs.has(term))
    .map(([term, value]) => [term, value * theirs.get(term)]);
  const words = heaviestWords(a, products, MAX_REASONS).map(([word]) => word);
  if (words.length || (a.reasons !== undefined && !products.length)) return words;
  // Hashed shingles have no text, and the start of a long text may have none of the shared trigrams.
  const others = new Set(wordsOf(b));
  return wordsOf(a).filter(word => others.has(word)).sort((x, y) => y.length - x.length).slice(0, MAX_REASONS);
}

const chips = words => html('div', { class: 'reasons' }, words.map(word => html('span', { class: 'term' }, word)));

function reasons(a, b, score) {
  if (!page.showsText || !(score > 0)) return null;
  const words = sharedWords(a, b);
  if (words.length || !page.dense.length) return chips(words);
  return html('div', { class: 'reasons quiet' },
    `No shared word: close by ${page.dense.includes('embedding') ? 'the embedding' : 'topic'}.`);
}
