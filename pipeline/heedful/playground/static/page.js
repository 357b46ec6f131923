// Users' and models' text is only ever set as textContent.
const [text, list, strength, status, results] = ["text", "sentences", "strength", "status", "results"].map(
  (id) => document.getElementById(id),
);
const FAINTEST = 0.15; // of the strongest source
const MOST_SOURCES = 4;

let shown = { text: "", sentences: [], highlights: new Set() };
let running = false;
let outdated = false;
let typing;

async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, { ...options, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server has stopped; start `heedful serve` again");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function say(message, className = "") {
  Object.assign(status, { textContent: message, className });
}

function sentenceButton(sentence, index) {
  const button = element("span", { textContent: sentence, role: "button", tabIndex: 0 });
  button.ariaPressed = shown.highlights.has(index);
  button.onclick = () => {
    if (!shown.highlights.delete(index)) shown.highlights.add(index);
    button.ariaPressed = shown.highlights.has(index);
    generate();
  };
  button.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    button.click();
  };
  return sentence === sentence.trimEnd() ? [button, " "] : [button];
}

function showOutput(id, answer = { text: "", shades: {} }) {
  const sources = Object.entries(answer.shades)
    .filter(([, shade]) => shade >= FAINTEST)
    .sort((one, other) => other[1] - one[1])
    .slice(0, MOST_SOURCES)
    .map(([index, shade]) => {
      const item = element("li", { className: shown.highlights.has(Number(index)) ? "marked" : "" });
      const line = element("p");
      line.append(element("span", { textContent: shown.sentences[index].trim() }));
      item.append(element("progress", { value: shade }), line);
      return item;
    });
  document.querySelector(`#${id} .output`).textContent = answer.text;
  document.querySelector(`#${id} ol`).replaceChildren(...sources);
}

function show({ plain, steered, dropped = [] } = {}) {
  showOutput("plain", plain);
  showOutput("steered", steered);
  [...list.children].forEach((each, index) => each.classList.toggle("dropped", dropped.includes(index)));
  if (dropped.length) say("The text is too long for the model, so the struck sentences were left out.");
  else say(shown.highlights.size ? "" : "Nothing is highlighted, so the two outputs are the same.");
}

// One request runs at a time. Changes made meanwhile start one more, for the latest state.
async function generate() {
  outdated = true;
  if (running) return;
  running = results.ariaBusy = true;
  while (outdated) {
    outdated = false;
    if (!shown.sentences.length) break;
    say("Writing…");
    const asked = { text: shown.text, highlights: [...shown.highlights], strength: Number(strength.value) };
    try {
      const answer = await post("generate", asked);
      if (!outdated) show(answer);
    } catch (error) {
      if (outdated) continue;
      show();
      say(error.message, "error");
    }
  }
  running = results.ariaBusy = false;
}

// A sentence that an edit leaves as it was stays highlighted.
function carriedOver(sentences) {
  const keys = (each) => {
    const seen = new Map();
    return each.map((one) => one.trim()).map((one) => `${seen.set(one, (seen.get(one) ?? 0) + 1).get(one)} ${one}`);
  };
  const chosen = new Set(keys(shown.sentences).filter((_, index) => shown.highlights.has(index)));
  return keys(sentences).flatMap((key, index) => (chosen.has(key) ? [index] : []));
}

async function split() {
  const asked = text.value;
  const found = await post("sentences", { text: asked }).catch((error) => ({ error, sentences: [], highlights: [] }));
  if (asked !== text.value) return;
  const highlights = new Set([...carriedOver(found.sentences), ...found.highlights]);
  shown = { text: asked, sentences: found.sentences, highlights };
  list.replaceChildren(...found.sentences.flatMap(sentenceButton));
  if (found.error) {
    show();
    say(found.error.message, "error");
  }
  generate();
}

text.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(split, 500);
};
strength.oninput = () => (document.getElementById("dial").value = strength.value);
strength.onchange = generate;
strength.oninput();
split();
document.getElementById("model").textContent = (await (await fetch("model")).json()).name;
