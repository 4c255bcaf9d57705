// The form for a new game.

import { byId, fill, h, setTitle } from "../dom.js";
import { explain, fieldElement } from "../fields.js";
import { go } from "../router.js";
import { post } from "../server.js";

const COMPANY = {
  name: "company",
  label: "Who plays",
  choices: ["here", "friend", "guests"],
  titles: { here: "On this device", friend: "You and a friend by link", guests: "Only friends" },
};
/** @type {Record<string, string>} */
const COMPANY_HELP = {
  here: "Play a bot, or someone beside you.",
  friend: "A friend gets a link, and plays from a phone, a browser or a terminal.",
  guests: "Each player gets a link, and you do not play.",
};

/** @param {import("../main.js").Page} page */
export async function show({ main, part: game }) {
  /** @type {Record<string, string> | null} */
  let values = null;
  let company = "here";
  const [fields, rare] = [h("div"), h("div")];
  const more = h("details", {}, h("summary", {}, "More options"), rare);
  const guide = h("p");
  /** @type {Record<string, string[]>} */
  let resets = {};
  const message = h("p", { class: "message bad", role: "alert" });

  async function draw() {
    const form = await post(`/api/form/${game}`, { values, company });
    /** @type {import("../fields.js").Field[]} */
    const all = form.fields;
    resets = form.resets;
    fill(guide, form.guide);
    const focused = document.activeElement?.id;
    values = { ...Object.fromEntries(all.map(({ name, value }) => [name, value])), ...values };
    /** @param {import("../fields.js").Field} field */
    const element = (field) => fieldElement(field, (value) => change(field, value));
    fill(
      fields,
      form.networked &&
        fieldElement({ ...COMPANY, help: COMPANY_HELP[company] ?? "", value: company }, (value) =>
          change(COMPANY, value),
        ),
      all.filter((field) => !field.isRare).map(element),
    );
    fill(rare, all.filter((field) => field.isRare).map(element));
    // An option that was remembered from the last game is never in force unseen.
    more.open ||= all.some((field) => field.isRare && field.isChanged);
    fill(message);
    if (focused) byId(focused)?.focus();
    return form;
  }

  /** @param {{name: string, choices: string[]}} field @param {string} value */
  function change(field, value) {
    if (field === COMPANY) company = value;
    else values = { ...values, [field.name]: value };
    for (const name of resets[field.name] ?? []) delete values?.[name];
    // Drawing again under a click on Start would lose the click, so typed values do not.
    if (field.choices.includes(value)) draw().catch((error) => fill(message, error.message));
    else {
      for (const radio of main.querySelectorAll("input"))
        radio.checked &&= radio.name !== field.name;
      describe(field.name).catch((error) => fill(message, error.message));
    }
  }

  /** Say what a typed value means, and move no control. @param {string} name */
  async function describe(name) {
    const form = await post(`/api/form/${game}`, { values, company });
    fill(guide, form.guide);
    for (const field of form.fields) if (field.name === name) explain(field);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    post(`/api/begin/${game}`, { values, company }).then(
      (id) => go(`/game/${id}`, { replace: true }),
      (error) => fill(message, error.message),
    );
  }

  const { title } = await draw();
  setTitle(`New game of ${title}`);
  fill(
    main,
    h(
      "form",
      { class: "card narrow", onsubmit },
      h("h1", {}, `New game of ${title}`),
      h("details", {}, h("summary", {}, "How to play"), guide),
      fields,
      more,
      h("div", { class: "start" }, message, h("button", { class: "primary wide" }, "Start")),
    ),
  );
}
