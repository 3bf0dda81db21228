// The page's frame, and what every run has.

function showFailure(error) {
  document.querySelector('header').append(html('p', { class: 'notice', role: 'alert' }, error.message));
}

async function showPage() {
  const inputs = [page.options.input, page.options.against].filter(isContent).join(' against ');
  replace(document.querySelector('header'), quiet(`docsim ${page.command}: ${inputs}`), html('h1', {}, page.answer));
  try {
    await loadIndex();
    if (page.sampled) {
      document.querySelector('header').append(html('p', { id: 'sample', class: 'notice' },
        `This page has a sample: ${count(documents.length)} of the documents, evenly spread and with those they link to. `,
        showAdvice(), ' Run with --report full to have all here.'));
    }
    const browser = view.line && new Browser(view.title);
    replace(document.querySelector('main'), await view.sections(browser?.node), page.night && nightSections(), skippedSection(), runSection());
    await browser?.show();
    if (place().has('doc')) browser?.reveal();
  } catch (error) {
    showFailure(error);
  }
  document.body.dataset.ready = true;
}

function nightSections() {
  const byId = new Map(documents.map(doc => [doc.id, doc]));
  const kinds = ['added', 'changed', 'removed'].map(kind => {
    const ids = page.night.changes.filter(change => change.kind === kind).map(change => change.id);
    const items = ids.map(id => html('li', {}, kind !== 'removed' && byId.has(id) ? documentLink(byId.get(id)) : id));
    return html('details', { id: kind, open: ids.length > 0 && ids.length <= 5 && '' },
      html('summary', { class: 'link' }, number(count(page.counts[kind])), ` ${kind}`),
      html('ul', {}, items), ids.length < page.counts[kind] && quiet(ids.length ? `These are ${ids.length} of them.` : 'Their ids are not known here.'));
  });
  const tonight = { created: 'This run, up to its report', documents: page.counts.documents, seconds: page.seconds.total };
  const runs = [tonight, ...page.night.runs];
  const longest = Math.max(...runs.map(run => run.seconds));
  return [
    section('changes', page.night.runs.length ? 'Since the last run' : 'The first run', kinds),
    section('runs', 'The kept runs', table(['Finished (UTC)', 'Documents', 'Seconds', ''], runs.map(run =>
      [run.created.replace(/(\d)T(.*)Z/, '$1 $2'), count(run.documents), number(run.seconds.toFixed(1)), bar([0, run.seconds / longest])]))),
  ];
}

function skippedSection() {
  const total = page.counts.empty + page.counts.ignored + page.counts.unreadable;
  return total > 0 && section('skipped', `${count(total)} without scores`,
    page.skipped.length < total && quiet(`These are the first ${page.skipped.length}. The table documents/ has all.`),
    html('details', { open: total <= 10 && '' }, html('summary', { class: 'link' }, 'Which, and why'),
      table(['Id', 'Status', 'Reason'], page.skipped.map(row => [row.id, row.status, row.reason]))));
}

function runSection() {
  // evaluate tries many methods, so only the options that were given are true of them all.
  const options = Object.entries(page.options).filter(([name]) => page.command !== 'evaluate' || page.given.includes(name));
  const details = (title, head, rows) => html('details', {}, html('summary', { class: 'link' }, title), table(head, rows));
  return section('run', 'The run',
    details('Options', ['Option', 'Value'], options),
    details('Counts', ['Count', ''], Object.entries(page.counts).map(([name, value]) => [name, count(value)])),
    details('Times', ['Stage', 'Seconds'], Object.entries(page.seconds).map(([name, time]) => [name, time.toFixed(1)])));
}
