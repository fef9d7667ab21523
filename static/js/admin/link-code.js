// A set-up link or an invitation carries its code after the #, where no proxy's log sees it.

import { beforeSending } from "../site/forms.js";

beforeSending("[data-link-code]", async (body) => {
  body.code = location.hash.slice(1);
  return true;
});
