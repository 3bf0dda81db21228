const view = {
  title: 'Documents and their heaviest words',
  orders: { 'By id': byIds },
  line: doc => documentLine(doc),

  detail(doc) {
    const words = Array.isArray(doc.reasons) ? [] : heaviestWords(doc, [...termValues(doc)], 25);
    return [heading(doc), textOf(doc),
      words.length > 0 && table(['Word', 'Weight'], words.map(([word, weight]) => [word, bar([0, weight / words[0][1]])])),
      quiet('Only terms that another document has too are shown. ', showAdvice())];
  },

  sections: browser => [browser],
};
