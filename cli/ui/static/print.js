// A sheet of the puzzles that the address names, handed to the browser to print.

import { post } from "./post.js";

const given = new URLSearchParams(location.hash.slice(1));
try {
  const asked = { names: given.get("names"), count: Number(given.get("count")) || null };
  document.body.innerHTML = (await post("sheet", asked)).body;
  print();
} catch (error) {
  document.body.textContent = `Sorry, ${error.message}.`;
}
