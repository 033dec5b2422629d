// A form that is being filled in, and where a tap on the map goes in it. It follows mobile/drafts.py.

import { sum } from "./lists.js";

/** @typedef {{hex: string, units: string[]}} Spot A hex, or "" in a tray, and the units there from the top down. */

/** @param {Field} field */
export const isOnMap = (field) => ["units", "hexes", "path"].includes(field.kind);

/** @param {Field} field */
export const offered = (field) => field.options.map((option) => option.value);

/** A field's options and values, once each. @param {Field} field */
export const listed = (field) => [...new Set([...offered(field), ...field.value])];

/** @param {Field} field */
const takesUnits = (field) => field.kind === "units";

export class Draft {
  /**
   * @param {Form} form As the host last sent it.
   * @param {Picks} picks Only the fields that the player has touched. The host proposes the rest.
   * @param {string} aim The field whose row has been tapped.
   * @param {Record<string, number[]>} terms What has been added up on a keypad, by field.
   */
  constructor(form, picks = {}, aim = "", terms = {}) {
    this.form = form;
    this.picks = picks;
    this.aim = aim;
    this.terms = terms;
  }

  /** @returns {Action} */
  get action() {
    return { verb: this.form.verb, picks: this.picks, overrides: [] };
  }

  get touched() {
    return Object.keys(this.picks).length > 0;
  }

  get mapFields() {
    return this.form.fields.filter(isOnMap);
  }

  /** The field that taps go to first. Where several would take any hex, one is always aimed at. */
  get aimed() {
    const rivals = this.mapFields.filter((field) => field.open && !takesUnits(field));
    return this.mapFields.find((field) => field.name === this.aim) ?? (rivals.length > 1 ? rivals[0] : null);
  }

  /** The field of one unit, once it has that unit, if hexes are asked for after it. */
  get traveller() {
    if (this.mapFields.every(takesUnits)) return null;
    const [first] = this.mapFields;
    return takesUnits(first) && first.most <= 1 && first.value.length ? first : null;
  }

  get destinations() {
    return this.traveller ? this.mapFields.filter((field) => !takesUnits(field)) : [];
  }

  /** What the map offers. While the player is switching units, that is the units and not where one may go. */
  get litFields() {
    const unit = this.traveller;
    return unit && unit === this.aimed ? [{ ...unit, most: unit.options.length }] : this.mapFields;
  }

  /** With the picks as the host took them. @param {Form} form */
  previewed(form) {
    const taken = form.fields.filter((field) => field.name in this.picks).map((field) => [field.name, field.value]);
    return new Draft(form, Object.fromEntries(taken), this.aim, this.terms);
  }

  /** @param {string} name */
  aiming(name) {
    return new Draft(this.form, this.picks, name === this.aim ? "" : name, this.terms);
  }

  /** Undefined, here and below, if nothing in the form takes the pick. @param {string} name @param {string[]} values */
  withValues(name, values) {
    const field = this.#named(name);
    return field && this.#set(field, values);
  }

  /** @param {string} name @param {string} value */
  toggled(name, value) {
    const field = this.#named(name);
    return field && this.#toggle(field, [value]);
  }

  /** A number with one more term, or with null one fewer. @param {string} name @param {number | null} amount */
  adding(name, amount) {
    const field = this.#named(name);
    const before = this.terms[name] ?? [];
    const terms = amount === null ? before.slice(0, -1) : [...before, amount];
    if (!field || sum(terms) > field.most) return undefined;
    const { picks } = this.#set(field, terms.length ? [String(sum(terms))] : []);
    return new Draft(this.form, picks, name, { ...this.terms, [name]: terms });
  }

  /** What a tap may mean, the likeliest first. Only the host knows what an open field will take. @param {Spot} spot */
  tapped(spot) {
    /** @type {Map<string, Draft>} */
    const drafts = new Map();
    for (const { field, values } of this.#claims(spot)) {
      if (values.length && !drafts.has(field.name)) drafts.set(field.name, this.#toggle(field, values));
    }
    return [...drafts.values()];
  }

  /** Whether `form`, the preview of `edited`, kept anything of what was changed. @param {Draft} edited @param {Form} form */
  took(edited, form) {
    const added = Object.entries(edited.picks).flatMap(([name, values]) =>
      values.filter((value) => !this.#named(name)?.value.includes(value)).map((value) => ({ name, value })),
    );
    const kept = added.filter(({ name, value }) => form.fields.some((f) => f.name === name && f.value.includes(value)));
    return !added.length || kept.length > 0;
  }

  /** Each field that might take a tap, in order of precedence, with what it would take. @param {Spot} spot */
  #claims(spot) {
    const { aimed, traveller, mapFields } = this;
    /** @param {Field} field */
    const any = (field) => ({ field, values: takesUnits(field) ? spot.units : spot.hex ? [spot.hex] : [] });
    /** @param {Field} field */
    const known = (field) => ({ field, values: any(field).values.filter((value) => listed(field).includes(value)) });
    const units = mapFields.filter(takesUnits);
    const claims = aimed ? [known(aimed), ...(aimed.open ? [any(aimed)] : [])] : [];
    // A unit could never join a friend if the tap picked that friend. In its own hex, taps go down the stack.
    if (traveller && !spot.units.includes(traveller.value[0])) {
      claims.push(...this.destinations.filter((field) => offered(field).includes(spot.hex)).map(any));
    }
    claims.push(...units.map(known), ...mapFields.filter((field) => !takesUnits(field)).map(known));
    // A hex means nothing until there is a unit to send there.
    const unitWanted = units.some((field) => !field.value.length && !field.optional);
    const takers = (unitWanted ? units : mapFields).filter((field) => field.open).reverse();
    return [...claims, ...takers.map(any)];
  }

  /** @param {Field} field @param {string[]} values */
  #toggle(field, values) {
    const now = field.value;
    if (field.most <= 1 || field.kind === "number") return this.#set(field, this.#next(field, values));
    if (field.kind === "path" && now.includes(values[0])) {
      // Tapping the end of a proposed path takes it; any other hex of a path cuts it back.
      const accepts = !(field.name in this.picks) && values[0] === now.at(-1);
      return this.#set(field, accepts ? now : now.slice(0, now.indexOf(values[0])));
    }
    const fresh = values.filter((value) => !now.includes(value)).slice(0, field.most);
    const kept = fresh.length ? now.slice(0, field.most - fresh.length) : now.filter((each) => !values.includes(each));
    return this.#set(field, [...kept, ...fresh]);
  }

  /** In a field of one value, each tap on a stack takes the next unit down, and then none. @param {Field} field @param {string[]} values */
  #next(field, values) {
    const following = values[values.indexOf(field.value[0]) + 1];
    if (following !== undefined) return [following];
    return field.optional || (isOnMap(field) && field.name in this.picks) ? [] : values.slice(0, 1);
  }

  /** @param {Field} field @param {string[]} values */
  #set(field, values) {
    const picks = { ...this.picks, [field.name]: values };
    const single = field.most <= 1;
    if (takesUnits(field) && single) {
      // A destination was picked for the unit before. Kept, it would send this one there at once.
      for (const later of this.form.fields.slice(this.form.fields.indexOf(field) + 1)) {
        if (isOnMap(later) && !takesUnits(later)) delete picks[later.name];
      }
    }
    return new Draft(this.form, picks, single && field.name === this.aim ? "" : this.aim, this.terms);
  }

  /** @param {string} name */
  #named(name) {
    return this.form.fields.find((field) => field.name === name);
  }
}
