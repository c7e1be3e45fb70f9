// What the server says of a value's position, and the value as the server understands it.

import { counted } from "../../visual/static/dom.js";
import { Snapshots } from "../../visual/static/snapshots.js";
import { position } from "./api.js";
import { queryOf, withSource } from "./value.js";

/**
 * A game's record becomes the moves of its example. Moves that are no longer legal go,
 * and those that chance has made since are added.
 */
export async function lookUp(value, signal) {
  const view = await position(queryOf(value), signal);
  if (view.record) {
    const { options, moves } = view.record;
    const game = await lookUp({ ...withSource(value, {}, options), moves }, signal);
    return { ...game, arrivedWhole: true };
  }
  const kept = value.moves.slice(0, view.history.length - view.rolled.length);
  const [moves, lost] = [[...kept, ...view.rolled], value.moves.length - kept.length];
  if (lost) view.warnings.push(`${counted(lost, "move")} at the end did not fit this board`);
  view.snapshots = new Snapshots(view.album);
  view.picture = view.snapshots.picture(0);
  return { value: { ...value, moves }, view };
}
