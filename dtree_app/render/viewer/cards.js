// One node of a scene as an element. It holds every face of the node, and its `data-face` picks one:
// waiting, visited, test, leaf, or stub.

function makeCard(node) {
  const box = element("span", "box");
  if (node.stub) {
    box.append(node.stub);
  } else {
    const bar = element("span", "bar");
    bar.style.background = barGradient(node.bar);
    box.append(element("span", "heading"), element("span", "rows", node.rows));
    box.append(element("span", "impurity", node.impurity), bar);
  }
  box.style.width = `${node.box}px`;
  const card = element("button", "node", element("span", "branch", node.branch), box, element("span", "mark"));
  card.style.cssText = `width: ${node.w}px; height: ${node.h}px; margin-left: ${-node.w / 2}px`;
  card.style.setProperty("--class", node.colour ?? "transparent");
  card.dataset[node.stub ? "opens" : "node"] = node.id;
  return withAttributes(card, { type: "button", tabindex: -1, hidden: "" });
}

function barGradient(parts) {
  let end = 0;
  const stops = parts.map(([colour, share]) => `${colour} ${end}% ${(end += 100 * share)}%`);
  return `linear-gradient(to right, ${[...stops, "var(--line) 0"].join(", ")})`;
}

// A stub counts only those of its nodes that are not cut.
function relabel(stub, text) {
  const box = stub.card.children[1];
  if (box.textContent !== text) box.textContent = text;
}

function showFace(node, face, mark) {
  const { card } = node;
  if (card.dataset.face === face && card.lastChild.textContent === mark) return;
  card.dataset.face = face;
  card.lastChild.textContent = mark;
  if (node.stub) {
    card.title = "Open these nodes";
    return;
  }
  const text = { test: node.test, leaf: node.prediction }[face] ?? "?";
  card.querySelector(".heading").textContent = text;
  // A small card shows only its heading and its branch, as large as they will go.
  card.style.setProperty("--heading", clamp((node.box - 12) / node.widths[face === "test" ? 0 : 1], 1, 1.9));
  card.style.setProperty("--branch", clamp((node.w - 4) / node.widths[2], 1, 1.5));
  const heading = { test: node.full_test, leaf: `Predicts ${node.full_prediction}` }[face] ?? "Not decided yet";
  card.title = [node.full_branch, heading, node.summary, mark].filter(Boolean).join("\n");
}

// Gives the card and its branch a class for each look that is on. Most steps change very few.
function showLooks(node, looks) {
  const on = Object.keys(looks).filter((name) => looks[name]);
  if (on.join() === node.looks) return;
  node.looks = on.join();
  node.edge.setAttribute("class", on.join(" "));
  for (const name in looks) node.card.classList.toggle(name, on.includes(name));
}
