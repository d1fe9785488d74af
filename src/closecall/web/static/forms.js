// What forms need beyond htmx: the dialog, refusals, and a few ways to fill fields in.

const DOUBLE_TAP = 350;

const dialog = document.getElementById("dialog");
const alert = document.getElementById("alert");
let alertTimer;
let lastPress = -Infinity;
let rows = 1000;

export function tell(message) {
  // Nothing outside a modal dialog can be seen or heard, so the alert moves into it.
  (dialog.open ? dialog : document.body).append(alert);
  alert.textContent = message;
  clearTimeout(alertTimer);
  alertTimer = setTimeout(() => (alert.textContent = ""), 12_000);
}

// The next round's button can be under the finger before a double tap's second half lands.
document.addEventListener("htmx:before:request", (event) => {
  if (!event.target.matches("[data-press], #undo")) return;
  if (event.timeStamp - lastPress < DOUBLE_TAP) event.preventDefault();
  else lastPress = event.timeStamp;
});

document.addEventListener("htmx:after:request", (event) => {
  const { request, response, text, sourceElement } = event.detail.ctx;
  if (response.status >= 400) {
    event.preventDefault();
    tell(response.status === 413 ? alert.dataset.tooLarge : text);
    return;
  }
  alert.textContent = "";
  document.body.append(alert);
  if (request.method === "POST" && response.status === 204 && dialog.contains(sourceElement)) {
    dialog.close();
  }
});

document.addEventListener("htmx:error", () => {
  tell("Close Call can't be reached, so that may not have counted. Check that it is running.");
});

document.addEventListener("htmx:after:swap", (event) => {
  if (event.detail.ctx.target !== dialog) return;
  showWhatApplies();
  if (!dialog.open) dialog.showModal();
  // Focusing a text field would raise a phone's keyboard over the choices.
  const typist = matchMedia("(pointer: fine)").matches;
  const first = typist ? "form input:not([type=hidden]), form button" : "[data-close]";
  (dialog.querySelector(first) ?? dialog.querySelector("[data-close]")).focus();
});

// A fieldset with data-when="name" data-is="a b" applies only while that field is a or b.
function showWhatApplies() {
  for (const group of document.querySelectorAll("fieldset[data-when]")) {
    const value = group.form.elements[group.dataset.when].value;
    group.hidden = group.disabled = !group.dataset.is.split(" ").includes(value);
  }
}

function fill(button) {
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fill))) {
    const field = button.form.elements[name];
    field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  for (const other of button.form.querySelectorAll("[data-fill]")) {
    other.setAttribute("aria-pressed", other === button);
  }
}

function tick(button) {
  const names = JSON.parse(button.dataset.tick);
  for (const box of button.parentElement.querySelectorAll("input")) {
    box.checked ||= names.includes(box.value);
  }
}

// The button follows a <template> whose field names have NEXT, or its own word, for a number.
function addRow(button) {
  const template = button.previousElementSibling;
  const row = template.innerHTML.replaceAll(button.dataset.addRow || "NEXT", rows++);
  template.insertAdjacentHTML("beforebegin", row);
  template.previousElementSibling.querySelector("input, select").focus();
  showWhatApplies();
}

function removeRow(button) {
  const row = button.closest("[data-row]");
  row.parentElement.querySelector(":scope > [data-add-row]").focus();
  row.remove();
}

async function copy(text) {
  // Browsers offer the clipboard only over HTTPS and on the host's own machine.
  if (!navigator.clipboard) return prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  tell("Copied.");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target === alert) alert.textContent = "";
  else if (button?.matches("[data-close]")) dialog.close();
  else if (button?.matches("[data-fill]")) fill(button);
  else if (button?.matches("[data-tick]")) tick(button);
  else if (button?.matches("[data-add-row]")) addRow(button);
  else if (button?.matches("[data-remove-row]")) removeRow(button);
  else if (button?.matches("[data-copy]")) copy(button.dataset.copy);
});

document.addEventListener("change", showWhatApplies);
showWhatApplies();
