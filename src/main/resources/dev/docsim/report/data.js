// The pieces that PieceBuilder writes. Each is a script that calls receivePiece.

const pieces = new Map();

/** The index: every document that the page has, in the order of the ids, and by key. */
const documents = [];
const byKey = new Map();

function receivePiece(name, content) {
  pieces.set(name, Promise.resolve(content));
}

function loadPiece(name) {
  if (!pieces.has(name)) {
    const loading = new Promise((resolve, reject) => document.head.append(html('script', {
      src: name,
      onload: () => resolve(pieces.get(name)),
      onerror: () => reject(new Error(`${name} is missing. Keep the folder "report" beside this page.`)),
    })));
    pieces.set(name, loading);
  }
  return pieces.get(name);
}

async function loadIndex() {
  const indexes = await Promise.all(page.indexes.map(loadPiece));
  indexes.forEach((rows, partition) => {
    for (const [key, piece, side, id, title, listed, score, category, linkCount, ...facts] of rows) {
      const doc = { key, side, id, listed: listed === 1, score, category, linkCount, facts };
      doc.title = readable(title).replace(/\s+/g, ' ').trim();
      doc.piece = page.indexes[partition].replace('index', piece);
      documents.push(doc);
      byKey.set(key, doc);
    }
  });
}

/** docsim ends each text column or block of a page with a full stop of its own. Other line ends only wrap the text. */
const readable = text => text.split(/ \.\n|\n\s*\n/).map(block => block.replace(/\s+/g, ' ')).join('\n');

/** Adds the document's text, label, cells, links and terms to it. */
async function loadDetails(doc) {
  const piece = await loadPiece(doc.piece);
  if (doc.links === undefined) {
    const termKeys = new Map();
    for (let at = 0; at < piece.terms.length; at += 2) termKeys.set(piece.terms[at], piece.terms[at + 1]);
    for (const [key, text, label, cells, links, reasons] of piece.documents) {
      Object.assign(byKey.get(key), { text: readable(text), label, cells, reasons, termKeys });
      byKey.get(key).links = links.map(([partner, ...scores]) => ({ doc: byKey.get(partner), scores }));
    }
  }
  return doc;
}

/** The same with its partners. A sample lacks those of the documents that it has only as partners. */
async function loadLinks(doc) {
  await loadDetails(doc);
  const links = doc.links.map((link, index) => ({ ...link, rank: index + 1 })).filter(link => link.doc);
  await Promise.all(links.map(link => loadDetails(link.doc)));
  return links;
}

/** A document's shared terms by number, each with its value from 1 to 255. TermEncoder has the format. */
function termValues(doc) {
  const bytes = Uint8Array.from(atob(doc.reasons ?? ''), character => character.charCodeAt(0));
  const values = new Map();
  for (let at = 0, term = 0; at < bytes.length;) {
    for (let scale = 1, more = true; more; scale *= 128, at++) {
      term += scale * (bytes[at] & 127);
      more = bytes[at] > 127;
    }
    values.set(term, bytes[at++]);
  }
  return values;
}
