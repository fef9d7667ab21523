// A field for a deal number or a pasted board.

/**
 * Enter sends a number, as it would from a one-line field. In a board it starts a new line.
 * @param {HTMLTextAreaElement} field
 * @param {KeyboardEvent} event
 */
export function sendNumberOnEnter(field, event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!/^ *(#|ms)? *\d[\d,. ]*$/i.test(field.value) || /^ *1 +2 +3 /.test(field.value)) return;
  event.preventDefault();
  field.form?.requestSubmit(field.form.querySelector("dialog .primary"));
}
