// The login with which this browser hands in. It is kept apart from the one that a person plays under.

import { call, Refusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { account, signUp } from "../play/login.js";
import { panel } from "../parts/layout.js";

export const team = account("team-");

/** Resolves to a reply whose Result is SUCCESS, or throws a Refusal. */
export async function ask(name, fields, signal, { BotId, BotPassword } = team.login.get()) {
  const reply = await call(name, { BotId, BotPassword, ...fields }, signal, { urgent: false });
  if (reply.Result !== "SUCCESS") throw new Refusal(reply);
  return reply;
}

/** Calls `onChange` once there is a login. */
export function logInPanels(root, signal, onChange) {
  const name = h("input", { autocomplete: "username", autocapitalize: "off", spellcheck: "false", required: true });
  const password = h("input", { type: "password", autocomplete: "current-password", required: true });
  const message = h("p.problem", { role: "alert" });

  async function onsubmit(event) {
    event.preventDefault();
    const login = { BotId: name.value.trim(), BotPassword: password.value.trim() };
    try {
      await ask("GetSubmissions", { Before: 1 }, signal, login);
    } catch (error) {
      return fill(message, error.message);
    }
    team.login.set(login);
    onChange();
  }

  const onclick = async () => (await signUp(root, signal, team)) && onChange();
  return h(
    "div.columns",
    panel(
      "New here",
      null,
      h("p", "Sign up your team's bot with the invite code that the host gave you."),
      h("button.button.primary", { onclick }, "Sign up"),
    ),
    panel(
      "Already signed up",
      null,
      h("p.note", "Both are in the file that ", h("code", "croupier register"), " saved."),
      h(
        "form.stacked",
        { onsubmit },
        h("label", "BotId", name),
        h("label", "BotPassword", password),
        message,
        h("button.button", "Log in"),
      ),
    ),
  );
}

export function loginLine(onChange) {
  const login = team.login.get();
  const file = {
    href: `data:application/json,${encodeURIComponent(JSON.stringify(login))}`,
    download: `${login.BotId.toLowerCase()}.json`,
  };

  function onclick() {
    // Only a login that was made here has its UserKey, and this browser may hold the only copy.
    if (login.UserKey && !confirm("This browser will forget the password. Have you saved the login?")) return;
    team.login.set(null);
    onChange();
  }

  return h(
    "div.actions",
    h("span", "Handing in as ", h("strong", login.BotId)),
    h("a.button.small", file, "Save the login"),
    h("button.button.small", { onclick }, "Log out"),
  );
}
