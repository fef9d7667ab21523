// A pairing link carries its code after the #. It is only filled in: the player decides.

import { find } from "../site/dom.js";

function fillIn() {
  const code = location.hash.slice(1);
  if (/^[a-z0-9]+$/i.test(code) && !document.getElementById(code)) {
    find("#redeem [name=code]", HTMLInputElement).value = code;
  }
}

addEventListener("hashchange", fillIn);
fillIn();
