// The form that hands in a zip or a Python file.

import { fill, h } from "../lib/dom.js";
import { ask } from "./team.js";
import { zipOf } from "./zip.js";

async function send({ UploadUrl, UploadFields }, zip, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(UploadFields)) body.append(name, value);
  body.append("file", zip, "bot.zip");
  const response = await fetch(UploadUrl, { method: "POST", body, signal }).catch(() => null);
  if (!response?.ok) throw new Error("The upload failed, and nothing was handed in. Choose the file and try again.");
}

export function uploadForm(game, signal, onHandedIn) {
  const file = h("input", { type: "file", accept: ".zip,.py", required: true });
  const invite = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const inviteLabel = h("label", { hidden: true }, "Invite code", invite);
  const message = h("p.problem", { role: "alert" });
  const label = `Hand in for ${game.title}`;
  const button = h("button.button.primary", label);

  async function handIn([chosen]) {
    const isPython = /\.py$/i.test(chosen.name);
    const terms = { Game: game.id, Size: chosen.size, InviteCode: invite.value.trim() || null };
    const upload = await ask("StartSubmission", terms, signal);
    await send(upload, isPython ? await zipOf("bot.py", chosen) : chosen, signal);
    await ask("FinishSubmission", { UploadId: upload.UploadId }, signal);
  }

  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    fill(button, "Uploading");
    fill(message);
    try {
      await handIn(file.files);
      event.target.reset();
      onHandedIn();
    } catch (error) {
      if (error.result === "NOT_INVITED") inviteLabel.hidden = false;
      fill(message, error.message);
    }
    button.disabled = false;
    fill(button, label);
  }

  return h(
    "form.stacked",
    { onsubmit },
    h("label", "A Python file, or a zip of the bot's folder", file),
    inviteLabel,
    message,
    button,
  );
}
