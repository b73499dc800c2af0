// Edit and save: the page reloads by itself. Try it with:
//   owg write '{"title":"Ship it?","data":{"tag":"v1.4.2"},"actions_requested":[{"id":"ok","type":"approve","label":"Ship"}]}'
//   owg wait

const owg = new OpenWebGoggles();
const comment = /** @type {HTMLTextAreaElement} */ (element("comment"));

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * textContent keeps the agent's text as text. Never put it in innerHTML.
 * @param {string} tag
 * @param {string} text
 */
function make(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * @param {string} id
 * @param {string} type
 */
async function answer(id, type) {
  element("result").textContent = "Sending…";
  try {
    await owg.sendAction(id, type, { comment: comment.value });
    element("result").textContent = "Saved. The agent gets it when it next looks.";
    element("answer").hidden = true;
    comment.value = "";
  } catch {
    // The SDK has told the person why.
    element("result").textContent = "";
  }
}

owg.onStateUpdate((state) => {
  element("title").textContent = state.title ?? "Waiting for the agent";
  element("message").textContent = state.message ?? "";
  element("result").textContent = "";

  const rows = Object.entries(state.data ?? {}).flatMap(([key, value]) => [
    make("dt", key),
    make("dd", typeof value === "string" ? value : JSON.stringify(value, null, 2)),
  ]);
  element("data").replaceChildren(...rows);

  const buttons = owg.getRequestedActions().map(({ id, type = id, label = id }) => {
    const button = Object.assign(make("button", label), { type: "button", onclick: () => answer(id, type) });
    button.dataset.type = type;
    return button;
  });
  element("buttons").replaceChildren(...buttons);
  element("answer").hidden = buttons.length === 0;
});

owg.on("connected", () => {
  element("connection").textContent = "Connected";
});
owg.on("disconnected", () => {
  element("connection").textContent = "Offline";
});
owg.on("close", ({ message }) => {
  element("answer").hidden = true;
  element("result").textContent = message || "The agent has closed this session.";
});

owg.connect();
