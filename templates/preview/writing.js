// Sends the requests that change files. The token lives in this module alone, and in no element or address.

let token = "";

/**
 * Throws an Error with the server's words if nothing was changed.
 * @param {string} path
 * @param {object} asked
 */
export async function post(path, asked = {}) {
  const send = (/** @type {string} */ to) =>
    fetch(to, { method: "POST", headers: { "X-Cardgen-Token": token }, body: JSON.stringify(asked), referrerPolicy: "same-origin" }).catch(
      () => {
        throw new Error("The preview has stopped, so nothing was saved. Start it again in the terminal.");
      },
    );
  let answer = token ? await send(path) : null;
  // A preview that was started anew has another token.
  if (!answer || answer.status === 401) {
    answer = await send("token");
    if (answer.ok) {
      token = (await answer.json()).token;
      answer = await send(path);
    }
  }
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}
