// What the server says of a value's position, and the value as the server understands it.

import { Snapshots } from "../../visual/static/snapshots.js";
import { position } from "./api.js";
import { fatesInWords } from "./keeping.js";
import { allMoves, queryOf, withSource } from "./value.js";

/**
 * Options that were `kept` take their places, and a game's record becomes the moves of its example.
 * Moves that are not legal are stranded, and those that chance has made since are added.
 */
export async function lookUp(wanted, signal, report) {
  const tried = allMoves(wanted);
  const view = await position(queryOf({ ...wanted, moves: tried }), signal, report);
  const { options, edits } = view.kept ?? wanted;
  const value = { ...wanted, options, edits, kept: undefined };
  const fates = view.kept ? fatesInWords(wanted, view) : [];
  const { record } = view;
  const found = record ? await asGame(value, record, signal, report) : played(value, view, tried);
  found.view.warnings.push(...fates);
  return found;
}

async function asGame(value, { options, moves }, signal, report) {
  const stated = Object.keys(options).filter((name) => !(name in value.options));
  const game = await lookUp({ ...withSource(value, {}, options), stated, moves }, signal, report);
  return { ...game, arrivedWhole: true };
}

function played(value, view, tried) {
  const fitting = tried.slice(0, view.history.length - view.rolled.length);
  view.unplayed = tried.length - fitting.length;
  view.snapshots = new Snapshots(view.album);
  view.picture = view.snapshots.picture(0);
  const moves = [...fitting, ...view.rolled];
  return { value: { ...value, moves, stranded: view.unplayed > 0 ? tried : [] }, view };
}
