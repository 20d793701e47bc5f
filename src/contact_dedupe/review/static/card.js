import { badge, blockerLine, counted, h, moment } from "./dom.js";

const LIKENESS = { same: ["=", "agree"], similar: ["≈", "nearly agree"], different: ["≠", "differ"] };
const SIDES = {
  a: "merges with 1",
  b: "merges with 2",
  ab: "merges with both",
  likely: "likely, undecided",
};
const FACTS = {
  created_at: "Created",
  updated_at: "Updated",
  keep_priority: "Keep priority",
  is_donor: "Donor",
  is_never_merged: "Never merge",
  opt_outs: "Opted out of",
};
const SURVIVORS = {
  never_merge: "A contact on your never-merge list stays as it is.",
  donor: "The donor will be the survivor, whichever you keep.",
};
// In bits: the weight at which a bar is full.
const FULL_BAR = 12;

// What the reviewer has chosen on a card, starting from their own standing decision.
export class Picks {
  constructor(card, reviewer) {
    const own = card.words.find((decision) => decision.reviewer === reviewer && !decision.is_lapsed && !decision.is_inherited);
    this.card = card;
    this.survivor = own?.survivor ?? null;
    this.choices = { ...own?.choices };
    this.field = null;
    // Who the server expects to survive, if the record `forecast.survivor` is kept.
    this.forecast = null;
  }

  get isOutranked() {
    return this.forecast?.survivor === this.survivor && (this.forecast.cause ?? "kept") !== "kept";
  }

  keep(side) {
    const id = this.card.pair[side];
    this.survivor = this.survivor === id ? null : id;
  }

  move(step) {
    const fields = this.card.fields.filter((row) => row.is_conflict).map((row) => row.field);
    const at = this.field ? fields.indexOf(this.field) + step : step > 0 ? 0 : -1;
    this.field = fields.at(at % fields.length) ?? null;
  }

  choose(side, field = this.field) {
    this.field = field;
    if (!field) this.move(1);
    if (!this.field) return;
    const id = this.card.pair[side];
    if (this.choices[this.field] === id) delete this.choices[this.field];
    else this.choices[this.field] = id;
  }
}

// `change` takes a function that alters the picks, and draws the card again.
export function cardView(card, picks, { session, settles, change, withdraw, visit }) {
  return h(
    "article.card",
    { "data-pair": JSON.stringify(card.pair) },
    h("div.why", {}, score(card.probability), h("h2", {}, card.why)),
    blockers(card, visit),
    h(
      "div.records",
      {},
      h(
        "table.pair",
        {},
        h("thead", {}, h("tr", {}, h("td"), heading(0), h("td"), heading(1))),
        h("tbody", {}, card.fields.map(fieldRow), nationalId(card.national_id), facts(card)),
      ),
      mergeNote(card, picks, session, visit),
    ),
    h("aside", {}, said(card, session, settles, withdraw), evidence(card), members(card)),
  );

  function heading(side) {
    const contact = card.contacts[side];
    const isKept = picks.survivor === contact.id;
    const keep = {
      "aria-pressed": isKept,
      "aria-label": `Keep record ${side + 1} as the survivor`,
      click: () => change(() => picks.keep(side)),
    };
    return h(
      isKept ? "th.kept" : "th",
      { scope: "col" },
      h(
        "div.heading",
        {},
        h("div", {}, h("bdi.name", {}, contact.name), origin(contact)),
        h("button.keep", keep, h("kbd", {}, String(side + 1)), isKept ? (picks.isOutranked ? "Outranked" : "✓ Keep") : "Keep"),
      ),
    );
  }

  function fieldRow(row) {
    const cell = (side, line, at) => {
      const text = h("bdi", {}, line[side].map(stretch));
      if (!line[side].length) return h("td.none", {}, at === 0 && "—");
      // A choice brings that contact's first value.
      if (!row.is_conflict || text.textContent !== row.firsts[side]) return h("td", {}, text);
      const isChosen = picks.choices[row.field] === card.pair[side];
      const choose = {
        "aria-pressed": isChosen,
        title: "Use this value in the clean list",
        tabindex: -1,
        click: () => change(() => picks.choose(side, row.field)),
      };
      return h("td", {}, h("button.value", choose, text, isChosen && h("span.wins", {}, "✓ wins")));
    };
    const rowspan = row.lines.length;
    return row.lines.map((line, at) =>
      h(
        `tr.${at ? "further" : "first"}.${row.likeness ?? "alone"}`,
        { "data-field": row.field, "aria-current": picks.field === row.field },
        at === 0 && h("th", { scope: "row", rowspan }, row.label),
        cell(0, line, at),
        at === 0 ? sign(row.likeness) : h("td.sign"),
        cell(1, line, at),
      ),
    );
  }
}

function blockers(card, visit) {
  if (!card.blockers.length) return null;
  const open = (pair) => visit("settle", pair);
  return h(
    "section.blockers",
    {},
    card.blockers.map((blocker, at) => blockerLine(blocker, open, at === 0 && "B")),
    h("p.remark", {}, "Both cannot stand. Change that decision, or answer “different” here."),
  );
}

function origin({ source, id }) {
  return h("small", {}, source && [h("bdi", {}, source), " · "], h("bdi", {}, id));
}

function stretch([text, differs]) {
  // On a narrow screen, an email breaks before its @.
  const parts = text.split(/(?=@)/).map((part) => [part.startsWith("@") && h("wbr"), part]);
  return differs ? h("mark", {}, parts) : parts;
}

function score(probability) {
  if (probability === null) return h("div.score", {}, h("b", {}, "—"), h("small", {}, "no score"));
  const percent = probability > 0.99 ? ">99" : probability < 0.01 ? "<1" : Math.round(probability * 100);
  return h("div.score", {}, h("b", {}, `${percent}%`), h("small", {}, "score"));
}

function sign(likeness) {
  const [symbol, label] = LIKENESS[likeness] ?? [];
  return h("td.sign", {}, symbol && h("span", { role: "img", "aria-label": label, title: label }, symbol));
}

function plainRow(kind, label, values, likeness) {
  const cells = values.map((value) => (value ? h("td", {}, value) : h("td.none", {}, "—")));
  return h(`tr.first.${kind}`, {}, h("th", { scope: "row" }, label), cells[0], sign(likeness), cells[1]);
}

function nationalId(ids) {
  if (!ids) return null;
  const text = { same: "agrees", different: "differs" }[ids.likeness] ?? "on file";
  const values = ids.on_file.map((isOnFile) => isOnFile && h("i", {}, `${text} (hidden)`));
  return plainRow(ids.likeness ?? "alone", "National id", values, ids.likeness);
}

function facts(card) {
  const valuesOf = (name) => card.contacts.map((each) => (each[name] === true ? "yes" : each[name]));
  const rows = Object.entries(FACTS).map(([name, label]) => [label, valuesOf(name)]);
  rows.push(["Tenant", [card.tenant, card.tenant]]);
  return rows.filter(([, values]) => values.some(Boolean)).map((row) => plainRow("fact", ...row));
}

function defaultSentence(card, session) {
  const merging = [...card.contacts, ...card.members.filter((member) => member.side !== "likely")];
  if (merging.some((each) => each.is_never_merged)) return SURVIVORS.never_merge;
  if (merging.some((each) => each.is_donor)) return SURVIVORS.donor;
  const age = session.keeps_oldest ? "older" : "more recent";
  return `Unless someone keeps one of the group, the survivor is the one of higher keep priority, or else the ${age}.`;
}

function forecastSentence(card, { survivor, forecast }, visit) {
  const record = card.pair.indexOf(survivor) + 1;
  const cause = forecast?.survivor === survivor && forecast.cause;
  if (!cause) return `Checking that record ${record} can be the survivor…`;
  if (cause === "kept") return `Record ${record} will be the survivor.`;
  return SURVIVORS[cause] ?? [
    h("bdi", {}, forecast.name), " (", h("bdi", {}, forecast.id), ") will be the survivor, as ",
    h("bdi", {}, forecast.reviewer), ` kept another record over record ${record} earlier. `,
    h("button.link", { click: () => visit("history", forecast.pair) }, "Change that choice"), ".",
  ];
}

function mergeNote(card, picks, session, visit) {
  const isAtOdds = picks.isOutranked || Object.values(picks.choices).some((id) => id !== picks.survivor);
  return h(
    isAtOdds ? "p.note.stressed" : "p.note",
    {},
    h("b", {}, "A CRM merge keeps one record, and gives it the best values. "),
    picks.survivor ? forecastSentence(card, picks, visit) : defaultSentence(card, session),
    card.fields.some((row) => row.is_conflict) && [
      " A value that you choose",
      h("span.by-key", {}, " with a click or ", h("kbd", {}, "↓"), " ", h("kbd", {}, "←"), " ", h("kbd", {}, "→")),
      h("span.by-touch", {}, " with a tap"),
      " goes into the clean list, and is written to the CRM.",
    ],
  );
}

function said(card, session, settles, withdraw) {
  if (!card.words.length) return null;
  const item = (decision) =>
    h(
      "li",
      {},
      h("bdi", {}, decision.reviewer),
      badge(decision.decision),
      h("small", {}, [moment(decision.at), ...remarksOn(decision)].join(" · ")),
      // Withdrawing a lapsed decision could free a merge of the records that had these ids then.
      decision.reviewer === session.reviewer && !decision.is_inherited && !decision.is_lapsed && h("button.quiet", { click: withdraw }, "Withdraw"),
    );
  const remark = settles && h("p.remark", {}, "Your answer overrules what was said so far.");
  return h("section.said", {}, h("h3", {}, "Said so far"), h("ul", {}, card.words.map(item)), remark);
}

function remarksOn(decision) {
  if (!decision.is_standing) return ["overruled"];
  return [
    decision.is_lapsed && "when these ids had other details",
    decision.is_inherited && "under an earlier id",
    decision.is_settlement && "settled",
  ].filter(Boolean);
}

function evidence({ evidence: items, may_be_housemates: mayBeHousemates }) {
  const item = ({ text, is_for: isFor, strength }) =>
    h(
      "li",
      {},
      h("span.plus", { "aria-hidden": true }, isFor ? "+" : "−"),
      h("span", {}, text),
      strength > 0 && h("progress", { max: FULL_BAR, value: strength, "aria-label": "Strength" }),
    );
  const list = (kind, title, found, remark) =>
    h(
      `section.evidence.${kind}`,
      {},
      h("h3", {}, title),
      found.length ? h("ul", {}, found.map(item)) : h("p.muted", {}, "Nothing in their details"),
      remark && h("p.remark", {}, remark),
    );
  if (!items.length) return h("section", {}, h("p.muted", {}, "These two were not scored against each other."));
  const remark = mayBeHousemates && "If they are two people, they are probably relatives or housemates.";
  return [
    list("for", "For one person", items.filter((each) => each.is_for)),
    list("against", "Against", items.filter((each) => !each.is_for), remark),
  ];
}

function members(card) {
  if (!card.member_count) return null;
  const item = (member) =>
    h(
      "li",
      {},
      h("div", {}, h("bdi.name", {}, member.name), " ", h("span.badge", {}, SIDES[member.side])),
      member.is_donor && h("small", {}, "Donor"),
      member.details.map((detail) => h("small", {}, h("bdi", {}, detail))),
      origin(member),
    );
  const more = card.member_count - card.members.length;
  return h(
    "section.members",
    {},
    h("h3", {}, "Also in their group"),
    h("ul", {}, card.members.map(item)),
    more > 0 && h("p.muted", {}, `and ${counted(more, "other")}`),
  );
}
