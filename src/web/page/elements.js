// Finds and makes the page's elements. Text always goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * @param {string} question
 * @param {string[]} answers The first has the focus, so it should be the harmless one.
 * @returns {Promise<string>} The answer, which is empty after Esc.
 */
export function ask(question, answers) {
  const dialog = element("question", HTMLDialogElement);
  element("question-text", HTMLElement).textContent = question;
  const buttons = answers.map((answer) => create("button", { textContent: answer, value: answer }));
  element("answers", HTMLFormElement).replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
