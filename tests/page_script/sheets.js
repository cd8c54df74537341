// Small documents for the unit tests.
import { Passage } from "../../ls_mbcoref/server/app/static/state/passage.js";
import { Session } from "../../ls_mbcoref/server/app/static/state/session.js";

export const TEXT = "Ada met Ben and Zoë. They talked; she smiled and it rained.";

export function sessionOf({ suggested = {}, text = TEXT, ...changes } = {}) {
  const mentions = [...text.matchAll(/\b(They|she|it)\b/g)].map(({ index, 0: word }) => ({ place: { start: index, end: index + word.length }, dispute: "" }));
  const sheet = {
    kind: "grounded",
    passage: new Passage(text, changes.kind === "span"),
    mentions,
    listed: ["Ada", "Ben", "Zoë"].map((name, i) => ({ key: `e${i}`, name })),
    slots: [{ key: "new_A" }, { key: "new_B" }],
    mustConfirm: false,
    ...changes,
  };
  const answers = sheet.mentions.map((_, at) => ({ own: [], suggested: suggested[at] ?? [], unsure: false, note: "" }));
  return new Session(sheet, { answers, added: {}, problem: "" });
}

export const given = (session) => session.work.answers.map(({ own }) => own.join("+"));
