// Saves a backup once all of it is here, so that half a file is never taken for one.

import { download } from "../common/api.js";
import { _ } from "../common/messages.js";
import { find, on, refresh } from "../site/dom.js";
import { attempt } from "../site/forms.js";
import { notify } from "../site/notices.js";
import { saveFile } from "../site/saving.js";

on("submit", "#backup", HTMLFormElement, (form, event) => {
  event.preventDefault();
  attempt(form, async () => {
    const password = find("[name=password]", HTMLInputElement, form).value;
    const file = await download("POST", "/api/admin/backup", { password });
    saveFile(file, file.name);
    await refresh();
    notify(_("The backup is downloaded."));
  });
});
