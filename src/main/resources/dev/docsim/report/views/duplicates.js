// A copy's one fact is the key of its representative. A link's second score is 1 if the two texts are identical.

/** Runs of words as [tag, words]: unchanged, only in the first text (del), or only in the second (ins). */
function differences(first, second) {
  const [a, b] = [first, second].map(text => text.split(/\s+/).filter(isContent));
  const width = b.length + 1;
  // The length of the longest common subsequence of each two ends.
  const common = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] = a[i] === b[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  const runs = [];
  const add = (tag, word) => (runs.at(-1)?.[0] === tag ? runs.at(-1)[1].push(word) : runs.push([tag, [word]]));
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (i < a.length && a[i] === b[j]) add('span', a[i++], j++);
    else if (j === b.length || (i < a.length && common[(i + 1) * width + j] >= common[i * width + j + 1])) add('del', a[i++]);
    else add('ins', b[j++]);
  }
  return runs;
}

function marked(representative, copy) {
  const context = 8;
  const cut = [representative, copy].some(doc => doc.text.endsWith('…'));
  const runs = differences(representative.text, copy.text);
  const nodes = runs.map(([tag, words]) => [html(tag, {}, (tag === 'span' && words.length > 3 * context
    ? [...words.slice(0, context), '[…]', ...words.slice(-context)] : words).join(' ')), ' ']);
  return [
    runs.every(([tag]) => tag === 'span') ? !cut && quiet('Only the spacing differs.') : html('p', {}, nodes),
    cut && quiet('The page has only the start of so long a text, so later differences are not marked.'),
  ];
}

function copyItem(representative, copy, scores) {
  return html('li', { class: 'link', 'data-id': copy.id },
    html('div', { class: 'line' },
      html('div', {}, documentLink(copy), quiet([idOf(copy), columnsOf(copy)].filter(isContent).join(' · '))),
      number(scores[1] ? 'identical' : decimal(scores[0]))),
    page.showsText && !scores[1] && marked(representative, copy));
}

const representativeOf = doc => (doc.facts.length ? byKey.get(doc.facts[0]) : doc);

let lowestScores;

/** Of a representative's copies. */
function lowestScore(doc) {
  lowestScores ??= new Map(documents.filter(each => each.facts.length).sort(byScore(-1)).map(copy => [copy.facts[0], copy.score]));
  return lowestScores.get(doc.key);
}

const view = {
  title: 'Groups',
  about: 'Each line is the copy that stays, and says how many of its group can go.',
  orders: { 'Largest first': (a, b) => b.linkCount - a.linkCount, 'Least alike first': (a, b) => lowestScore(a) - lowestScore(b), 'By id': byIds },

  line(doc) {
    if (doc.facts.length) return documentLine(doc, number('can go'));
    return documentLine(doc, number(doc.linkCount ? plural(doc.linkCount, 'copy', 'copies') : 'no copy'));
  },

  async detail(doc) {
    if (!doc.linkCount) return [heading(doc), textOf(doc), html('h4', {}, 'It has no copy, and stays.')];
    const stays = representativeOf(doc);
    const links = await loadLinks(stays);
    const others = links.filter(link => link.doc !== doc);
    const copies = stays === doc ? links : [{ doc, scores: doc.links[0].scores }, ...others];
    return [
      html('h4', { style: 'margin-top: 0' }, 'Stays'), heading(stays), html('p', { class: 'text' }, shorten(stays.text, 500)),
      html('h4', {}, 'Can go'),
      page.showsText && quiet(html('ins', {}, 'Added'), ' and ', html('del', {}, 'missing'), ' words are marked in each copy.'),
      html('ul', { id: 'partners' }, copies.map(link => copyItem(stays, link.doc, link.scores))),
      copies.length < stays.linkCount && quiet(`These are ${copies.length} of its ${count(stays.linkCount)} copies. The table duplicates/ has all.`),
    ];
  },

  sections: browser => [browser, thresholdSection('How many go at each threshold', {
    about: 'Each copy\'s score with the one that stays. A run with a higher --min-score may group a few of the others anew.',
    label: 'score',
    unit: 'copies',
    sentence: (reaching, threshold) => ['At ', threshold, ', ', number(count(reaching)), ` of these ${plural(page.counts.copies, 'copy', 'copies')} go.`],
  })],
};
