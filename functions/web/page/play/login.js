// A person plays as a bot of their own, whose login stays in this browser.

import { call, newRequestId, Refusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { saved } from "../lib/saved.js";
import { until } from "../lib/waiting.js";

const NAME = /^[\w.-]{1,40}$/;
const NAME_RULE = "Use up to 40 letters from A to Z, digits, '-', '_' or '.', with no spaces.";

// A sign-up is kept from before it is sent until it is answered: only the same request can get a lost reply again.
export const account = (prefix) => ({ login: saved(`${prefix}login`), unanswered: saved(`${prefix}sign-up`) });

const person = account("");

export const savedLogin = person.login.get;

/** Whether a reload or a closed tab cut a sign-up short. */
export const wasSigningUp = ({ unanswered } = person) => Boolean(unanswered.get() && !unanswered.get().cancelled);

/** A call of the bot API as this person. A login that the server doesn't know, as after a reset, is forgotten. */
export async function callAs({ BotId, BotPassword }, name, fields, signal, options) {
  const reply = await call(name, { BotId, BotPassword, ...fields }, signal, options);
  if (reply.Result !== "INVALID_LOGIN_OR_PASSWORD") return reply;
  person.login.set(null);
  throw new Refusal({
    ...reply,
    ErrorMessage: `This arena no longer knows ${BotId}. Start a game to choose a name again.`,
  });
}

/** Resolves to the new login, or to null if the person backs out. Goes on with a sign-up that was cut short. */
export async function signUp(root, signal, own = person) {
  const [{ login, unanswered }, isPerson] = [own, own === person];
  const field = (attributes) =>
    h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
  const earlier = unanswered.get()?.request;
  const name = field({ value: earlier?.BotId ?? (isPerson && `player-${Math.floor(1000 + Math.random() * 9000)}`) });
  const invite = field({ value: earlier?.InviteCode });
  const inviteLabel = h("label", { hidden: isPerson && !invite.value }, "Invite code", invite);
  const closed = new AbortController();
  const message = h("p.problem", { role: "alert" });
  const start = h("button.button.primary", "Start");

  async function register() {
    const BotId = name.value.trim();
    if (!NAME.test(BotId)) return NAME_RULE;
    const last = unanswered.get()?.request;
    const RequestId = last?.BotId.toLowerCase() === BotId.toLowerCase() ? last.RequestId : newRequestId();
    const request = { BotId, InviteCode: invite.value.trim() || null, RequestId };
    unanswered.set({ request });
    const onWait = (text) => fill(message, text);
    const reply = await call("RegisterBot", request, AbortSignal.any([signal, closed.signal]), { onWait }).catch(
      (error) => {
        if (error instanceof Refusal) unanswered.set(null);
        throw error;
      },
    );
    unanswered.set(null);
    if (reply.Result === "SUCCESS") {
      login.set({ BotId: reply.BotId, BotPassword: reply.BotPassword, UserKey: reply.UserKey });
      dialog.close();
      return "";
    }
    if (reply.Result === "BOT_ID_TAKEN") return "That name is taken. Choose another.";
    if (reply.Result !== "INVALID_INVITE_CODE") return reply.ErrorMessage;
    if (request.InviteCode)
      return "That invite code is not known here, or has been used. Check it, or ask the host for another.";
    inviteLabel.hidden = false;
    invite.focus();
    return "This arena needs an invite code. Ask the host for one, and keep your team's own code for its bot.";
  }

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    fill(message, await register().catch((error) => error.message));
    start.disabled = false;
  }

  const dialog = h(
    "dialog.panel",
    { "aria-label": "Choose a name" },
    h(
      "form",
      { onsubmit },
      h("h2", "Choose a name"),
      h("p.note", "Everyone can see it beside your games. This browser remembers it."),
      h("label", "Name", name),
      inviteLabel,
      message,
      h("div.actions", start, h("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel")),
    ),
  );
  root.append(dialog);
  dialog.showModal();
  name.select();
  if (wasSigningUp(own)) start.click();
  await until(signal, (resolve) => dialog.addEventListener("close", resolve));
  closed.abort();
  // The arena may have taken the name all the same, so the request is kept in case the person wants it after all.
  if (wasSigningUp(own)) unanswered.set({ ...unanswered.get(), cancelled: true });
  dialog.remove();
  return login.get();
}
