// Importing a record, from a file or from pasted text.

import { api, ApiError } from "../common/api.js";
import { find } from "./dom.js";
import { attempt, go } from "./forms.js";

const form = find("#import-form", HTMLFormElement);
const picker = find("#record-file", HTMLInputElement);
const text = find("#record-text", HTMLTextAreaElement);

/** @param {Blob} record its very bytes: the server knows how to read them */
async function upload(record) {
  const game = await api("POST", "/api/records", record);
  await go(game.status === "playing" ? `/games/${game.id}` : `/games/${game.id}/replay`);
}

/** @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, () => upload(new Blob([text.value])));
});

picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (!file) return;
  attempt(form, async () => {
    try {
      await upload(file);
    } catch (error) {
      // To be put right on the spot, unless that would overwrite something typed.
      const isFaulty = error instanceof ApiError && error.status === 422;
      if (isFaulty && !text.value.trim()) text.value = await textOf(file);
      picker.value = "";
      throw error;
    }
  });
});
