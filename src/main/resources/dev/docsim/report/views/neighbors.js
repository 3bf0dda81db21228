// neighbors and matrix

function heatMapSection() {
  const { rows, columns, scores } = page.heatMap;
  if (rows.length < 2) return null;
  const [cell, margin, key] = [12, 150, 30];
  const size = margin + cell * rows.length;
  const highest = Math.max(1, ...scores.flatMap((row, i) => row.filter((score, j) => rows[i] !== columns[j])));
  // The square root spreads the many low scores.
  const shade = score => Math.sqrt(Math.max(0, Math.min(1, score / highest)));
  const about = quiet('Point at a cell, tap it, or move with the arrow keys, to see its pair.');
  const cursor = svg('rect', { width: cell, height: cell, fill: 'none', stroke: 'var(--second)', 'stroke-width': 2, visibility: 'hidden' });
  let at = [0, 0];
  const select = (...wanted) => {
    at = wanted.map(index => Math.max(0, Math.min(rows.length - 1, index)));
    fill(cursor, { x: margin + cell * at[1], y: margin + cell * at[0], visibility: 'visible' }, []);
    replace(about, number(decimal(scores[at[0]][at[1]])), documentLink(byKey.get(rows[at[0]])), documentLink(byKey.get(columns[at[1]])));
  };
  const onkeydown = event => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (step) {
      event.preventDefault();
      select(at[0] + step[0], at[1] + step[1]);
    }
  };
  const label = (doc, attributes) => svg('text', { 'font-size': 9.5, ...attributes }, shorten(nameOf(byKey.get(doc)), 25));
  const square = (x, y, width, score, attributes) =>
    svg('rect', { x, y, width, height: cell, fill: 'var(--accent)', 'fill-opacity': shade(score), ...attributes });
  const drawing = svg('svg', { viewBox: `0 0 ${size} ${size + key}`, style: `max-width: ${1.4 * size}px`, tabindex: 0, role: 'img', 'aria-label': 'Heat map of scores', onkeydown },
    rows.map((row, i) => [
      label(row, { x: margin - 4, y: margin + cell * i + 9, 'text-anchor': 'end' }),
      label(columns[i], { transform: `translate(${margin + cell * i + 9} ${margin - 4}) rotate(-90)` }),
      scores[i].map((score, j) => square(margin + cell * j, margin + cell * i, cell, score, { onpointerover: () => select(i, j) })),
    ]),
    [0, 0.1, 0.25, 0.5, 1].map((share, i) => [
      square(4, 30 + 16 * i, 24, share * highest, { stroke: 'var(--line)' }),
      svg('text', { x: 34, y: 40 + 16 * i, 'font-size': 11 }, decimal(share * highest), share === 1 && ' or more'),
    ]),
    svg('text', { x: 4, y: 20, 'font-size': 12 }, page.measures[0]), cursor);
  const which = rows.length < page.totals.listed ? `A sample of ${rows.length} documents` : 'All documents';
  return section('heat', 'Heat map',
    quiet(which, page.options.against ? ', against their closest ones in the other list. ' : '. ',
      'Similar ones are adjacent, so groups show as blocks. Every cell is scored, whether the result lists it or not.'),
    drawing, fill(about, { 'aria-live': 'polite' }, []));
}

const view = {
  title: 'Documents and their neighbours',
  orders: { 'By id': byIds, 'Closest first': byScore(-1), 'Loneliest first': byScore(1) },
  line: doc => documentLine(doc, number(decimal(doc.score))),

  async detail(doc) {
    const links = await loadLinks(doc);
    return [heading(doc), textOf(doc), !doc.side && html('h4', {}, doc.linkCount ? 'Neighbours' : 'No neighbour'), partnerList(doc, links)];
  },

  sections: browser => [browser, page.heatMap && heatMapSection(), thresholdSection('Choosing a threshold', {
    about: 'Each document\'s best score. Copies show as a second hump on the right.',
    label: 'best score',
    unit: 'documents',
    sentence: (reaching, threshold) => [number(count(reaching)), ` of ${plural(page.totals.listed, 'document')} have a neighbour of at least ${threshold}.`,
      !page.options.square && ` To list only such pairs, use --min-score ${threshold}.`],
  })],
};
