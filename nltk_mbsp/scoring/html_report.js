"use strict";
const PAGE_SIZE = 50;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
let matches = [];

// Strings become text nodes, so corpus text is never read as markup.
function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  for (const child of children) node.append(child);
  return node;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function table(header, rows) {
  const line = (cells, name) => element("tr", "", ...cells.map((x) => element(name, "", x)));
  return element("table", "", line(header, "th"), ...rows.map((row) => line(row, "td")));
}

function bracketed(words, chunks, side, errors) {
  const cells = words.map((word) => element("div", side, word));
  for (const [start, stop, type] of chunks) {
    const wrong = errors.some((error) => error.start <= start && stop <= error.stop);
    for (const cell of cells.slice(start, stop)) cell.className += wrong ? " chunk wrong" : " chunk";
    cells[start].classList.add("first");
    cells[start].prepend(element("span", "bracket", "[", element("sub", "", type), " "));
    cells[stop - 1].append(element("span", "bracket", "]"));
  }
  return cells;
}

function explanation(why, words) {
  const votes = why.votes.map(([label, share]) => `${label} ${percent(share)}`).join(", ");
  const placed = why.neighbours.some((neighbour) => neighbour[5] !== null);
  const neighbours = why.neighbours.map(([word, tag, label, distance, vote, sentence, index]) => [
    `${word}/${tag}`, label, distance.toFixed(2), percent(vote),
    ...(placed ? [sentence === null ? "" : `sentence ${sentence}, token ${index}`] : []),
  ]);
  const header = [`nearest of ${why.count}`, "label", "distance", "vote"];
  return element("div", "panels why",
    element("p", "", `“${words[why.index]}” is ${why.label}, by ${why.reason}. Votes: ${votes}.`),
    table(placed ? [...header, "from"] : header, neighbours),
    table(["feature", "value", "weight"], why.features));
}

function errorLine(error, words) {
  const text = ` (${error.types.join(", ")}): ${words.slice(error.start, error.stop).join(" ")}`;
  const parts = [element("b", "", error.kind), text];
  if (!error.why) return element("p", "error", ...parts);
  return element("details", "error", element("summary", "", ...parts), explanation(error.why, words));
}

function article({ sentence, errors }) {
  const { words, tags } = sentence;
  const gold = bracketed(words, sentence.gold, "gold", errors);
  const guess = bracketed(words, sentence.guessed, "guess", errors);
  const key = element("div", "token key", element("div", "", "gold"), element("div", "", "guess"));
  const tokens = element("div", "tokens", key);
  words.forEach((_, at) => {
    tokens.append(element("div", "token", gold[at], guess[at], element("div", "tag", tags[at])));
  });
  return element("article", "", element("h3", "", `Sentence ${sentence.number}`), tokens,
    ...errors.map((error) => errorLine(error, words)));
}

function showMore() {
  const shown = byId("sentences").childElementCount;
  byId("sentences").append(...matches.slice(shown, shown + PAGE_SIZE).map(article));
  byId("more").hidden = shown + PAGE_SIZE >= matches.length;
}

function filter() {
  const [type, kind, word] = ["type", "kind", "word"].map((id) => byId(id).value);
  const wanted = (error, words) => (!type || error.types.includes(type))
    && (!kind || error.kind === kind)
    && words.slice(error.start, error.stop).join(" ").toLowerCase().includes(word.toLowerCase());
  matches = data.sentences
    .map((sentence) => ({ sentence, errors: sentence.errors.filter((e) => wanted(e, sentence.words)) }))
    .filter((match) => match.errors.length);
  const errors = matches.reduce((sum, match) => sum + match.errors.length, 0);
  byId("count").value = `${counted(errors, "error")} in ${counted(matches.length, "sentence")}`;
  byId("sentences").replaceChildren();
  showMore();
}

for (const type of data.types.filter(Boolean)) byId("type").add(new Option(type, type));
for (const kind of Object.keys(data.kinds)) byId("kind").add(new Option(kind, kind));
byId("filters").addEventListener("input", filter);
byId("more").addEventListener("click", showMore);
filter();
