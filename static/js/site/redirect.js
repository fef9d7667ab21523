// For a page that only waits for the server to make something, and then goes there.

import { ApiError } from "../common/api.js";
import { byId, write } from "../table/dom.js";

/** @param {() => Promise<string>} make gives the address */
export async function redirectTo(make) {
  try {
    location.replace(await make());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // The page itself then says so, and offers to sign in.
    if (error.code === "signed_out") location.reload();
    byId("dealing").hidden = true;
    byId("failure").hidden = false;
    write(byId("reason"), error.message);
  }
}
